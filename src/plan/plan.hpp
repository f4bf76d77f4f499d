// What every plan has. Constructing one chooses and allocates; running one checks and launches.
#pragma once

#include <memory>
#include <string_view>

#include "driver/backend.hpp"
#include "driver/stream.hpp"

namespace cudpp::plan {

class Plan {
 public:
  virtual ~Plan() = default;
  Plan(const Plan&) = delete;
  Plan& operator=(const Plan&) = delete;

  // Such as "a scan plan", for messages.
  std::string_view kind() const { return kind_; }

  // Hold the result while running the plan.
  [[nodiscard]] driver::ContextScope enter() const { return driver::ContextScope(context_.get()); }

 protected:
  explicit Plan(std::string_view kind) : kind_(kind), context_(driver::context_for_new_work()) {}

  bool on_gpu() const { return context_ != nullptr; }
  const std::shared_ptr<driver::Context>& context() const { return context_; }
  const driver::Stream& stream() const { return stream_; }

 private:
  std::string_view kind_;
  std::shared_ptr<driver::Context> context_;
  driver::Stream stream_;
};

}  // namespace cudpp::plan
