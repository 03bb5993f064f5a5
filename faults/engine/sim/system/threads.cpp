// Threads that the code under test starts, and what each thread has for itself.
#include <pthread.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "sim/library.hpp"
#include "sim/memory.hpp"
#include "sim/system/stand_in.hpp"
#include "sim/world.hpp"

// NOLINTNEXTLINE(bugprone-reserved-identifier): the loader's own
extern "C" void* __tls_get_addr(const std::size_t* module_and_offset);

namespace poolbook::sim {

// Laid out as std::thread::_State. The compiler must not think that it knows every subclass.
struct Task {
  virtual ~Task() = default;
  virtual void run() = 0;
};

namespace {

constexpr unsigned kCores = 4;
// Real handles are addresses of stacks, so their low bits are all alike.
constexpr pthread_t kFirstHandle = 0x7F00'0000'06C0;
constexpr pthread_t kHandleStride = 0x80'1000;

pthread_t handle_of(const Thread& thread) { return kFirstHandle + thread.index * kHandleStride; }

pthread_t create(std::function<void*()> body) {
  Thread& thread = spawn_own([body = std::move(body)]() noexcept { me().result = body(); });
  note({.kind = Kind::starts_thread, .other = thread.id});
  return handle_of(thread);
}

int join(pthread_t handle, void** result) {
  const std::size_t index = (handle - kFirstHandle) / kHandleStride;
  if (index >= world->threads.size()) return EINVAL;
  Thread& thread = world->threads[index];
  if (&thread == &me()) return EDEADLK;
  if (!thread.finished) note({.kind = Kind::joins, .other = thread.id});
  await({"join", &thread.joiners, [&thread] { return thread.finished; }});
  races::acquire(thread.ended);
  learn(thread.history);
  if (result != nullptr) *result = thread.result;
  return 0;
}

// A std::thread is only a handle, which is zero if there is no thread.
void let_go(pthread_t* thread, int error) {
  if (error != 0) throw std::system_error(error, std::generic_category());
  memory::touch(thread, sizeof *thread, races::kWrite);
  *thread = 0;
}

int set_specific(pthread_key_t key, void* value) {
  std::vector<void*>& values = me().specific;
  while (values.size() <= key) {
    me().at_exit.emplace_back([&values, index = values.size()] {
      void (*const destroy)(void*) = world->key_destructors[index];
      if (values[index] != nullptr && destroy != nullptr)
        destroy(std::exchange(values[index], nullptr));
    });
    values.push_back(nullptr);
  }
  values[key] = value;
  return 0;
}

int succeed() { return 0; }

int give_way() {
  yield();
  return 0;
}

const StandIns kThreads(
    {{"pthread_create",
      [](pthread_t* handle, const void* /*attributes*/, void* (*body)(void*), void* argument) {
        *handle = create([=] { return body(argument); });
        return 0;
      }},
     {"pthread_join", join},
     {"pthread_detach", succeed},
     {"pthread_self", [] { return handle_of(me()); }},
     {"pthread_setname_np", succeed},
     {"pthread_atfork", succeed},
     {"__register_atfork", succeed},
     {"pthread_setcancelstate", succeed},
     {"sched_yield", give_way},
     {"pthread_yield", give_way},
     {"gettid", [] { return 1000 + static_cast<int>(me().index); }},
     {"sched_getcpu", [] { return static_cast<int>(me().index % kCores); }},

     {"_ZNSt6thread15_M_start_threadESt10unique_ptrINS_6_StateESt14default_deleteIS1_EEPFvvE",
      [](pthread_t* thread, Task** owner) {
        *thread = create([task = std::exchange(*owner, nullptr)] {
          task->run();
          delete task;
          return nullptr;
        });
      }},
     {"_ZNSt6thread4joinEv", [](pthread_t* thread) { let_go(thread, join(*thread, nullptr)); }},
     {"_ZNSt6thread6detachEv",
      [](pthread_t* thread) { let_go(thread, *thread == 0 ? EINVAL : 0); }},
     {"_ZNSt6thread20hardware_concurrencyEv", [] { return kCores; }},

     {"__tls_get_addr",
      [](const std::size_t* index) -> void* {
        std::byte* const locals = world->settings.library->thread_locals(index[0]);
        return locals != nullptr ? locals + index[1] : __tls_get_addr(index);
      }},
     {"__cxa_thread_atexit",
      [](void (*destroy)(void*), void* object) {
        me().at_exit.emplace_back([=] { destroy(object); });
        return 0;
      }},
     {"pthread_key_create",
      [](pthread_key_t* key, void (*destroy)(void*)) {
        *key = static_cast<pthread_key_t>(world->key_destructors.size());
        world->key_destructors.push_back(destroy);
        return 0;
      }},
     {"pthread_key_delete",
      [](pthread_key_t key) {
        world->key_destructors.at(key) = nullptr;
        return 0;
      }},
     {"pthread_setspecific", set_specific},
     {"pthread_getspecific",
      [](pthread_key_t key) { return key < me().specific.size() ? me().specific[key] : nullptr; }}},
    kAboutThreads);

}  // namespace
}  // namespace poolbook::sim
