#pragma once

#include <string>

namespace bench {

// A Markdown table of what calls cost the host when they are made back to back.
std::string host_costs_table();

}  // namespace bench
