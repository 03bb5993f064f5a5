/// @file
/// The ways in which the tuned pool turns a caller away.
#pragma once

#include <stdexcept>

namespace poolbook {

/// No object came free in time. The message says what the pool was busy with.
class TimeoutError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The pool was closed before the call, or while it waited.
class ClosedError : public std::runtime_error {
 public:
  ClosedError() : std::runtime_error("the pool is closed") {}
};

/// The caller's stop token ended its wait.
class StoppedError : public std::runtime_error {
 public:
  StoppedError() : std::runtime_error("stopped while waiting for an object") {}
};

}  // namespace poolbook
