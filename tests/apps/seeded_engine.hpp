#pragma once

#include <gtest/gtest.h>

#include <random>

namespace apps {

// The same in every run, unless --gtest_shuffle picks a seed.
inline std::mt19937_64 seeded_engine() {
  const int seed = testing::UnitTest::GetInstance()->random_seed();
  return std::mt19937_64(GTEST_FLAG_GET(shuffle) ? static_cast<unsigned>(seed) : 0);
}

}  // namespace apps
