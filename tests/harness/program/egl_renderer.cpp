// Loads EGL at run time, so that the suite starts on a machine without it.
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>
#include <dlfcn.h>

#include <array>

#include "harness/renderer.hpp"

namespace tests::renderer {
namespace {

PFNEGLGETPROCADDRESSPROC egl_lookup() {
  static void* const library = dlopen("libEGL.so.1", RTLD_NOW);
  if (library == nullptr) return nullptr;
  return reinterpret_cast<PFNEGLGETPROCADDRESSPROC>(dlsym(library, "eglGetProcAddress"));
}

template <class Function>
Function graphics_function(const char* name) {
  return reinterpret_cast<Function>(egl_lookup()(name));
}

EGLDeviceEXT first_cuda_device() {
  const auto list = graphics_function<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
  const auto ask = graphics_function<PFNEGLQUERYDEVICEATTRIBEXTPROC>("eglQueryDeviceAttribEXT");
  std::array<EGLDeviceEXT, 32> devices{};
  EGLint count = 0;
  if (list == nullptr || list(devices.size(), devices.data(), &count) != EGL_TRUE) return nullptr;
  for (EGLDeviceEXT device : devices) {
    EGLAttrib index = -1;
    if (device != nullptr && ask(device, EGL_CUDA_DEVICE_NV, &index) == EGL_TRUE && index == 0) {
      return device;
    }
  }
  return nullptr;
}

std::optional<std::string> make_gl_context() {
  if (egl_lookup() == nullptr) return "there is no libEGL.so.1";
  EGLDeviceEXT device = first_cuda_device();
  if (device == nullptr) return "EGL does not list the GPU";
  EGLDisplay display = graphics_function<PFNEGLGETPLATFORMDISPLAYEXTPROC>(
      "eglGetPlatformDisplayEXT")(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
  graphics_function<PFNEGLINITIALIZEPROC>("eglInitialize")(display, nullptr, nullptr);
  graphics_function<PFNEGLBINDAPIPROC>("eglBindAPI")(EGL_OPENGL_API);
  EGLContext context = graphics_function<PFNEGLCREATECONTEXTPROC>("eglCreateContext")(
      display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, nullptr);
  const auto make_current = graphics_function<PFNEGLMAKECURRENTPROC>("eglMakeCurrent");
  if (context == EGL_NO_CONTEXT ||
      make_current(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) != EGL_TRUE) {
    return "EGL gives no OpenGL context";
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> start() {
  static const std::optional<std::string> obstacle = make_gl_context();
  return obstacle;
}

unsigned make_buffer(const std::vector<float>& contents) {
  GLuint name = 0;
  graphics_function<PFNGLCREATEBUFFERSPROC>("glCreateBuffers")(1, &name);
  graphics_function<PFNGLNAMEDBUFFERDATAPROC>("glNamedBufferData")(
      name, static_cast<GLsizeiptr>(contents.size() * sizeof(float)), contents.data(),
      GL_DYNAMIC_DRAW);
  return name;
}

std::vector<float> read_buffer(unsigned name) {
  GLint bytes = 0;
  graphics_function<PFNGLGETNAMEDBUFFERPARAMETERIVPROC>("glGetNamedBufferParameteriv")(
      name, GL_BUFFER_SIZE, &bytes);
  std::vector<float> contents(static_cast<std::size_t>(bytes) / sizeof(float));
  graphics_function<PFNGLGETNAMEDBUFFERSUBDATAPROC>("glGetNamedBufferSubData")(name, 0, bytes,
                                                                               contents.data());
  return contents;
}

unsigned make_texture(const std::vector<float>& contents) {
  const auto width = static_cast<GLsizei>(contents.size());
  GLuint name = 0;
  graphics_function<PFNGLCREATETEXTURESPROC>("glCreateTextures")(GL_TEXTURE_2D, 1, &name);
  graphics_function<PFNGLTEXTURESTORAGE2DPROC>("glTextureStorage2D")(name, 1, GL_R32F, width, 1);
  graphics_function<PFNGLTEXTURESUBIMAGE2DPROC>("glTextureSubImage2D")(
      name, 0, 0, 0, width, 1, GL_RED, GL_FLOAT, contents.data());
  return name;
}

std::vector<float> read_texture(unsigned name) {
  GLint width = 0;
  graphics_function<PFNGLGETTEXTURELEVELPARAMETERIVPROC>("glGetTextureLevelParameteriv")(
      name, 0, GL_TEXTURE_WIDTH, &width);
  std::vector<float> contents(static_cast<std::size_t>(width));
  graphics_function<PFNGLGETTEXTUREIMAGEPROC>("glGetTextureImage")(
      name, 0, GL_RED, GL_FLOAT, width * GLint{sizeof(float)}, contents.data());
  return contents;
}

}  // namespace tests::renderer
