#include <iostream>
#include <memory>
#include <mutex>
#include <vector>

class Engine {
 public:
  void run() { ++runs; }
  int runs = 0;
};

class EnginePool {
  struct Record {
    std::unique_ptr<Engine> engine;
    bool inUse = false;
  };
  std::vector<Record> records;
  std::mutex mtx;
  static std::unique_ptr<EnginePool> self;
  static std::once_flag once;
  EnginePool() {}

 public:
  static EnginePool* getInstance() {
    std::call_once(once, [] { self.reset(new EnginePool); });
    return self.get();
  }

  Engine* getEngine() {
    std::lock_guard<std::mutex> lock(mtx);
    for (auto& r : records) {
      if (!r.inUse) {
        r.inUse = true;
        return r.engine.get();
      }
    }
    std::cout << "Creating new engine\n";
    records.push_back({std::make_unique<Engine>()});
    return records.back().engine.get();
  }

  void returnEngine(Engine* e) {
    std::lock_guard<std::mutex> lock(mtx);
    for (auto& r : records)
      if (r.engine.get() == e) r.inUse = false;
  }
};

std::unique_ptr<EnginePool> EnginePool::self;
std::once_flag EnginePool::once;

int main() {
  EnginePool* pool = EnginePool::getInstance();
  Engine* e = pool->getEngine();
  e->run();
  pool->returnEngine(e);
}
