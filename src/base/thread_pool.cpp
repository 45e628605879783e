#include "base/thread_pool.h"

#include <system_error>
#include <utility>

#include "base/system/jobserver.h"

namespace impostor {

namespace {

thread_local int currentDepth = 0;  // How many loops enclose the task that this thread is running.

}  // namespace

struct ThreadPool::Loop {
  const std::function<void(size_t)>& task;
  size_t count;
  int depth = currentDepth;
  size_t next = 0;
  size_t running = 0;
  size_t failedIndex = SIZE_MAX;
  std::exception_ptr failure = nullptr;
};

ThreadPool::ThreadPool(int threads, bool needsTokens) {
  try {
    while (this->threads() < threads)
      workers_.emplace_back([=, this] { needsTokens ? serveWithTokens() : serve(); });
  } catch (const std::system_error&) {
    // Under a process or memory limit, fewer threads give the same output.
  }
}

ThreadPool::~ThreadPool() {
  const std::lock_guard lock(mutex_);
  closing_ = true;
  changed_.notify_all();
}

void ThreadPool::forEach(size_t count, const std::function<void(size_t)>& task) {
  if (count == 0) return;
  Loop loop{task, count};
  std::unique_lock lock(mutex_);
  open_.push_back(&loop);
  changed_.notify_all();
  while (loop.next < loop.count || loop.running > 0) {
    // While the last tasks end, help with deeper loops, which they may have opened. Never with an outer
    // one: its tasks could be whole jobs, and would pile up on this stack.
    if (loop.next < loop.count) {
      runNext(loop, lock);
    } else if (!open_.empty() && open_.back()->depth > loop.depth) {
      runNext(*open_.back(), lock);
    } else {
      changed_.wait(lock);
    }
  }
  if (loop.failure) std::rethrow_exception(loop.failure);
}

void ThreadPool::serve() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [this] { return closing_ || !open_.empty(); });
    if (closing_) return;
    runNext(*open_.front(), lock);
  }
}

// A token is kept over the short gaps between loops, and given back for a stretch that takes one thread.
void ThreadPool::serveWithTokens() {
  constexpr std::chrono::milliseconds kPatience(5);
  const auto isWanted = [this] { return closing_ || !open_.empty(); };
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, isWanted);
    if (closing_) return;
    lock.unlock();
    const bool hasToken = os::takeJobToken(kPatience);
    lock.lock();
    while (hasToken && changed_.wait_for(lock, kPatience, isWanted) && !closing_)
      runNext(*open_.front(), lock);
    if (hasToken) os::returnJobToken();
  }
}

void ThreadPool::runNext(Loop& loop, std::unique_lock<std::mutex>& lock) {
  const size_t index = loop.next++;
  if (loop.next == loop.count) std::erase(open_, &loop);
  ++loop.running;
  lock.unlock();
  std::exception_ptr failure;
  const int outerDepth = std::exchange(currentDepth, loop.depth + 1);
  try {
    loop.task(index);
  } catch (...) {
    failure = std::current_exception();
  }
  currentDepth = outerDepth;
  lock.lock();
  if (failure && index < loop.failedIndex) {
    loop.failedIndex = index;
    loop.failure = failure;
    loop.next = loop.count;
    std::erase(open_, &loop);
  }
  if (--loop.running == 0 && loop.next == loop.count) changed_.notify_all();
}

}  // namespace impostor
