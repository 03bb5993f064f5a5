/// @file
/// A list whose links live in its nodes, so that joining or leaving it never allocates.
#pragma once

#include <cstddef>

namespace poolbook::detail {

/// The base of a list's nodes.
struct Link {
  Link* prev = this;
  Link* next = this;
};

/// A ring of nodes that it does not own. Joining and leaving are O(1).
template <class Node>
class List {
 public:
  List() = default;
  List(const List&) = delete;
  List& operator=(const List&) = delete;

  bool empty() const { return size_ == 0; }
  std::size_t size() const { return size_; }
  Node& front() { return static_cast<Node&>(*ends_.next); }  ///< The list must not be empty.
  Node& back() { return static_cast<Node&>(*ends_.prev); }   ///< The list must not be empty.

  /// The node before this one, or null.
  Node* before(Node& node) { return node.prev == &ends_ ? nullptr : static_cast<Node*>(node.prev); }

  void for_each(const auto& visit) {
    for (Link* link = ends_.next; link != &ends_; link = link->next) {
      visit(static_cast<Node&>(*link));
    }
  }

  /// Forgets every node, without touching one.
  void clear() {
    ends_.prev = ends_.next = &ends_;
    size_ = 0;
  }

  void push_front(Node& node) { link(ends_, node, *ends_.next); }
  void push_back(Node& node) { link(*ends_.prev, node, ends_); }
  void insert_after(Node& prev, Node& node) { link(prev, node, *prev.next); }

  void remove(Node& node) {
    node.prev->next = node.next;
    node.next->prev = node.prev;
    --size_;
  }

 private:
  void link(Link& prev, Link& node, Link& next) {
    node.prev = &prev;
    node.next = &next;
    prev.next = &node;
    next.prev = &node;
    ++size_;
  }

  Link ends_;  // closes the ring, so that the first and last nodes need no special case
  std::size_t size_ = 0;
};

}  // namespace poolbook::detail
