/// @file
/// What the simulator tells ThreadSanitizer. In a program without it, every call does nothing.
///
/// A forgotten lock has no switch points, so no search of schedules can find it. ThreadSanitizer
/// can: it sees each fiber as a thread, ordered by nothing but the edges that are declared here.
#pragma once

namespace poolbook::sim::races {

/// Whether ThreadSanitizer is in this program.
bool active();

/// Whether this thread is being watched for races.
bool watched();

/// Everything this thread has done happens before whatever follows a later acquire() of `token`.
void release(const void* token);
/// The other half of release().
void acquire(const void* token);

/// Records a read of `address`, if the thread is watched.
void read(const void* address);
/// Records a write of `address`, if the thread is watched.
void write(const void* address);

/// ThreadSanitizer's record of one fiber. A new one is not watched.
class Identity {
 public:
  /// The real thread's own identity.
  static Identity& original();
  /// Makes a new identity, which lives as long as the process.
  static Identity& create();

  /// Books what the real thread does next to this identity. It orders nothing.
  void assume();

 private:
  friend class Watch;
  friend bool watched();
  explicit Identity(void* handle) : handle_(handle) {}
  bool set_watched(bool watched);

  void* handle_;
  bool watched_ = true;
};

/// Turns race detection on or off for this thread, until the end of the scope. Only the code under
/// test is watched: the simulator's own threads share their books without any lock.
class Watch {
 public:
  /// Watches the thread, or stops watching it.
  explicit Watch(bool watched);
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;
  ~Watch();

 private:
  bool before_;
};

}  // namespace poolbook::sim::races
