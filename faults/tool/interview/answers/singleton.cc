#include <poolbook/object.hpp>

class Config : public poolbook::Object {
 public:
  static Config& instance() {
    // One thread builds it, and the rest wait. After a throw, the next tries.
    static Config only;
    return only;
  }

  Config(const Config&) = delete;
  Config& operator=(const Config&) = delete;

 private:
  Config() = default;
};
