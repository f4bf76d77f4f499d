// What every plan has. Constructing one chooses and allocates; running one checks and launches.
#pragma once

#include <string_view>

#include "driver/backend.hpp"
#include "driver/resource.hpp"
#include "driver/stream.hpp"

namespace cudpp::plan {

class Plan : public driver::Resource {
 public:
  static constexpr std::string_view kKind = "a plan or a matrix";

 protected:
  explicit Plan(std::string_view kind) : Resource(kind, "plan", driver::context_for_new_work()) {}

  const driver::Stream& stream() const { return stream_; }

 private:
  driver::Stream stream_;
};

}  // namespace cudpp::plan
