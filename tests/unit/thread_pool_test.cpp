#include "base/thread_pool.h"

#include <gtest/gtest.h>

#include <atomic>
#include <stdexcept>

namespace impostor {

TEST(ThreadPool, RunsEveryTaskOfNestedLoopsOnce) {
  for (const int threads : {1, 2, 9}) {
    ThreadPool pool(threads);
    std::vector<std::atomic<int>> runs(2000);
    pool.forEach(
        20, [&](size_t outer) { pool.forEach(100, [&](size_t inner) { ++runs[100 * outer + inner]; }); });
    for (const std::atomic<int>& count : runs) EXPECT_EQ(count, 1);
  }
}

TEST(ThreadPool, RethrowsTheFailureOfTheLowestIndex) {
  ThreadPool pool(4);
  const auto failFromSeven = [](size_t index) {
    if (index == 7) std::this_thread::sleep_for(std::chrono::milliseconds(20));
    if (index == 7) throw std::domain_error("first");
    if (index > 7) throw std::runtime_error("sooner");
  };
  EXPECT_THROW(pool.forEach(50, failFromSeven), std::domain_error);
}

}  // namespace impostor
