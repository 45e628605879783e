// The one source of parallelism.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace impostor {

class ThreadPool {
 public:
  // `threads` counts the caller, so 1 starts none. With `needsTokens`, each other one works only while it
  // holds a token of Make's jobserver.
  explicit ThreadPool(int threads, bool needsTokens = false);
  ~ThreadPool();
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  // Runs task(0) to task(count - 1), and returns when all have ended. Tasks may call forEach themselves.
  // If some throw, the exception of the lowest index is rethrown, whatever the timing.
  void forEach(size_t count, const std::function<void(size_t)>& task);

  // The same for items that are each too little work to be a task.
  template <class Visit>
  void forEachItem(size_t count, Visit visit) {
    constexpr size_t kItemsPerTask = 8192;
    const auto task = [&](size_t index) {
      for (size_t item = index * kItemsPerTask, end = std::min(item + kItemsPerTask, count); item < end;
           ++item)
        visit(item);
    };
    count <= kItemsPerTask ? task(0) : forEach((count + kItemsPerTask - 1) / kItemsPerTask, task);
  }

  [[nodiscard]] int threads() const { return static_cast<int>(workers_.size()) + 1; }

 private:
  struct Loop;

  void serve();
  void serveWithTokens();
  void runNext(Loop& loop, std::unique_lock<std::mutex>& lock);

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Loop*> open_;  // Loops with tasks not yet started, oldest first.
  bool closing_ = false;
  std::vector<std::jthread> workers_;
};

}  // namespace impostor
