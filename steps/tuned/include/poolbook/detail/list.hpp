/// @file
/// A list whose links live in its nodes, so that joining or leaving it never allocates.
#pragma once

#include <cstddef>

namespace poolbook::detail {

/// Links nodes that it does not own, through their `prev` and `next`. Every operation is O(1).
template <class Node>
class List {
 public:
  std::size_t size() const { return size_; }
  Node* front() const { return front_; }  ///< Null if the list is empty.
  Node* back() const { return back_; }    ///< Null if the list is empty.

  void push_front(Node& node) { link(nullptr, node, front_); }
  void push_back(Node& node) { link(back_, node, nullptr); }
  void insert_after(Node& prev, Node& node) { link(&prev, node, prev.next); }

  void remove(Node& node) {
    (node.prev ? node.prev->next : front_) = node.next;
    (node.next ? node.next->prev : back_) = node.prev;
    --size_;
  }

 private:
  void link(Node* prev, Node& node, Node* next) {
    node.prev = prev;
    node.next = next;
    (prev ? prev->next : front_) = &node;
    (next ? next->prev : back_) = &node;
    ++size_;
  }

  Node* front_ = nullptr;
  Node* back_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace poolbook::detail
