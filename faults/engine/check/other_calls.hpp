/// @file
/// The calls that an interview makes, and that no pool of a step has. A story's callers make them.
#pragma once

#include <chrono>

namespace poolbook::check {

/// A pool's `overdue(age)`.
void count_overdue(std::chrono::milliseconds age);
/// A queue's `push(task)`. No two tasks of a story may have one number.
void push(int task);
/// A queue's `pop()`.
void pop();
/// A singleton's `instance()`, and then a look at what that returned.
void get_instance();

}  // namespace poolbook::check
