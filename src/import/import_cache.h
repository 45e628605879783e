// What imports of one file can share: its bytes, its parsed form and its decoded images.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <string>

namespace impostor {

class ImportCache {
 public:
  // The first caller makes it while the others wait, so make() must not use the thread pool. It lasts as long
  // as this.
  template <class Make, class Item = std::invoke_result_t<Make>>
  const Item& once(const std::string& key, Make make) {
    std::unique_lock listing(mutex_);
    Entry& entry = entries_[key];
    listing.unlock();
    const std::lock_guard making(entry.mutex);
    if (!entry.item) entry.item = std::make_shared<Item>(make());
    return *static_cast<const Item*>(entry.item.get());
  }

  // Roughly what it holds, as those who fill it have said.
  std::atomic<size_t> bytes = 0;

 private:
  struct Entry {
    std::mutex mutex;
    std::shared_ptr<void> item;
  };

  std::mutex mutex_;
  std::map<std::string, Entry> entries_;
};

}  // namespace impostor
