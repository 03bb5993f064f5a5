#include "report/hints.hpp"

namespace poolbook::report {

std::array<std::string_view, 3> hints_for(protocol::Proof proof) {
  using enum protocol::Proof;
  switch (proof) {
    case unlocked:
      return {"Which lock guards this memory, and is it held on that line?",
              "Every read and write of shared state needs the lock. A guard holds it only while "
              "the guard lives, and one with no name dies at its semicolon.",
              "std::lock_guard lock(mutex);  // named, and before the first use"};
    case other_lock:
      return {"Each side holds a lock. Does either keep the other out?",
              "Locks protect data only if all who touch it take the same one. To write, take it "
              "exclusively.",
              "std::mutex mutex;  // guards everything below"};
    case relocks:
      return {"Who already holds the mutex when this line asks for it?",
              "A std::mutex cannot be taken twice by one thread. Lock in the public function, and "
              "let its helpers assume that it is held.",
              "void f() { std::lock_guard lock(mutex); helper_locked(); }"};
    case leaves_locked:
      return {"On this way out of the function, who unlocks?",
              "Every return and every throw must unlock. A guard's destructor does so for you.",
              "std::lock_guard lock(mutex);  // and no lock() or unlock() by hand"};
    case sleeps_locked:
      return {"While this thread sleeps, can the thread that should wake it get in?",
              "A condition variable lets go of its own mutex as it waits. No other wait lets go "
              "of anything, so wait first and lock afterwards.",
              "wait for a slot;\nstd::lock_guard lock(mutex);"};
    case hook_locked:
      return {"This hook may take seconds. What do the other callers do meanwhile?",
              "Under the lock, only take a slot or an object. Make, validate, reset and destroy "
              "with the lock let go.",
              "{ lock; take it off the list; }\nhook(*object);\n{ lock; record the result; }"};
    case lock_cycle:
      return {"In which order does each thread take the two locks?",
              "Take them in one order everywhere, or never hold both.",
              "std::scoped_lock both(first, second);"};
    case silent:
      return {"A caller is asleep, and now it could go on. Whose job is it to say so?",
              "A sleeper does not look for itself. Whoever frees a slot must wake it, on every "
              "path, whether or not an object comes with the slot.",
              "lock; put it back, or free its slot; available.notify_one();"};
    case notifies_too_few:
      return {"Several callers sleep here. Is any one of them as good as another?",
              "notify_one suits waiters that are all alike, and one freed slot. Otherwise wake "
              "them all, and let each look.",
              "available.notify_all();"};
    case swallows_notify:
      return {"The notify and the deadline came together. Who gets the free slot?",
              "A waiter that gives up may have used up a notify. It must look once more, and take "
              "what is there.",
              "if (!available.wait_until(lock, deadline, there_is_room)) throw ...;"};
    case notifies_too_soon:
      return {"What becomes of a notify that comes between a look and the sleep?",
              "It is lost. Change what the waiter tests under the waiter's mutex, and notify no "
              "sooner than that.",
              "{ std::lock_guard lock(mutex); change it; }\navailable.notify_one();"};
    case skips_test:
      return {"When the wait returns, how do you know that there is anything for you?",
              "A wait may end for no reason, and a newcomer may get there first. Test again "
              "after every wakeup.",
              "while (nothing is there for me) available.wait(lock);"};
    case sleeps_wrongly:
      return {"With those values, what could this caller have done instead of sleeping?",
              "Sleep only if nothing is idle and there is no room to make one. Test that before "
              "the first sleep too.",
              "while (idle.empty() && total == max_size) available.wait(lock);"};
    case sleeps_blindly:
      return {"What does the waiter's test read, and can a release change that?",
              "Test the pool's own members each time. A copy, such as a lambda's capture by value, "
              "never changes.",
              "available.wait(lock, [&] { return !idle.empty() || total < max_size; });"};
    case makes_wrongly:
      return {"With those values, should anything be made?",
              "Make an object only if none is idle, and fewer than the cap exist. At the cap, "
              "sleep on a condition variable until a release wakes you.",
              "while (idle.empty() && total == max_size) available.wait(lock);\n"
              "if (idle.empty()) make one;"};
    case throws_wrongly:
      return {"Was this caller's time up?",
              "A full pool, or a wakeup with nothing to take, means wait on. Throw only when the "
              "deadline has passed and there is still no room.",
              "if (!available.wait_until(lock, deadline, there_is_room)) throw ...;"};
    case stale_look:
      return {"Is what this caller saw still true when it acts?",
              "A test is good only while the lock is held. Test and claim in one hold.",
              "lock; if (there is room) take the slot; unlock; then act"};
    case early_deadline:
      return {"Work out the deadline of this wait by hand. Is it the timeout after the call began?",
              "A caller may give up only when its whole timeout has passed. Check the units, the "
              "rounding and the clock.",
              "const auto deadline = std::chrono::steady_clock::now() + timeout;"};
    case moves_deadline:
      return {"After a wakeup that brings nothing, how much time has this caller left?",
              "Turn the timeout into a deadline once, as the call begins, and wait until that.",
              "const auto deadline = steady_clock::now() + timeout;\n"
              "available.wait_until(lock, deadline, there_is_room);"};
    case no_deadline:
      return {"If nobody ever gives an object back, what ends this wait?",
              "Wait until a deadline, and throw if there is still no room then.",
              "if (!available.wait_until(lock, deadline, there_is_room)) throw ...;"};
    case listed_twice:
    case lists_stranger:
    case given_null:
      return {"How can release() tell whether this pointer is on loan from this pool?",
              "Record each loan. Take back only what is on that record, and strike it off.",
              "acquire: borrowed.insert(object);\n"
              "release: if (borrowed.erase(object) == 0) return;"};
    case listed_while_held:
      return {"The object is on loan. Is it on loan to the caller who releases it?",
              "A pointer cannot tell one loan from the next. Lend a handle that is empty once it "
              "has given back.",
              "void Lease::release() { if (object) pool->give_back(std::move(object)); }"};
    case lease_stays_full:
      return {"After a lease has been released or moved from, what does it still point at?",
              "A loan ends once. Empty the lease as you release it or move from it, and let an "
              "empty lease do nothing.",
              "if (object) pool->give_back(std::exchange(object, nullptr));\n"
              "moving: object = std::exchange(other.object, nullptr);"};
    case leaves_no_mark:
      return {"After acquire() has returned an object, what tells the next call that it is taken?",
              "Every loan must change the pool's own record of that object, and not a copy of it.",
              "with a list: idle.pop_back();\nwith flags: for (auto& slot : slots) ... slot.busy = "
              "true;"};
    case stays_lent:
      return {
          "After release() has returned, what tells the next acquire() that the object is free?",
          "Every return must change the pool's own record of that object, and not a copy of it.",
          "with a list: idle.push_back(object);\nwith flags: for (auto& slot : slots) ... "
          "slot.busy = false;"};
    case stays_listed:
      return {"After acquire() has returned an object, can the next call still find it?",
              "An object is idle or lent, never both. Take off the list the very object that you "
              "return.",
              "T* object = idle.back();\nidle.pop_back();\nreturn object;"};
    case uses_destroyed:
    case uses_freed:
      return {"Who owned this, and who still points at it?",
              "Give each thing one owner that outlives every use. As you destroy it, drop all "
              "pointers and references to it.",
              "std::unique_ptr<T> object = std::move(idle.back());\nidle.pop_back();"};
    case made_null:
      return {"Is throwing the only way for make to fail?",
              "It may also return null. Treat that as a throw.",
              "auto object = make();\nif (!object) throw std::runtime_error(\"no object\");"};
    case lends_null:
      return {"What does this line return, and why is it null?",
              "acquire() must come back with an object: an idle one, a new one, or one that it "
              "has waited for. A unique_ptr is null once it has been moved from.",
              "if (idle.empty()) { all.push_back(make()); return all.back().get(); }"};
    case destroys_healthy:
    case loses_object:
      return {"Where should this object be after its loan, for acquire() to find it?",
              "However a loan ends, a healthy object goes back on the idle list.",
              "release: idle.push_back(object);\n"
              "a lease: give back in release(), in the destructor, and before assigning"};
    case never_reset:
      return {"What does the next borrower find in this object?",
              "Reset it between loans, on every way back.",
              "give_back: lifecycle.reset(*object); then put it on idle"};
    case ignores_reset:
    case ignores_validate:
      return {"The hook has failed. Can this object be trusted?",
              "False or a throw means unusable: destroy it, free its slot, and go on to another.",
              "try { usable = hook(*object); } catch (...) { usable = false; }\n"
              "if (!usable) destroy it;"};
    case never_validated:
      return {"An object may die while it is idle. When do you last ask whether it works?",
              "Validate it in the acquire() that lends it, after any reset.",
              "while (auto object = take_idle()) {\n"
              "  if (healthy(*object)) return Lease(this, std::move(object));\n}"};
    case leaked:
      return {"The borrower has thrown, or returned early. Who calls release()?",
              "Nobody. Lend a handle whose destructor gives back: it runs on every way out.",
              "~Lease() { release(); }"};
    case escapes:
      return {"What catches this exception?",
              "Giving back never throws, and a failing validate or reset only means that its "
              "object is unusable. Hooks throw any type.",
              "try { hook(*object); } catch (...) { destroy it; }"};
    case keeps_slot:
      return {"The slot was taken, and now it has no object. Who gives it back?",
              "Every failure must undo the count and wake a waiter: a throw of any type, a null, "
              "and an object that is destroyed.",
              "take_slot();\ntry { return Lease(this, make()); }\n"
              "catch (...) { free_slot(); throw; }"};
    case miscounts:
    case counts_nothing:
    case never_counts:
    case starts_wrong:
    case wrong_stats:
      return {"What exactly does each count stand for, and is that true in every row?",
              "Give each count one meaning. Start it right, change it exactly when that thing "
              "changes, and on every path.",
              "++count where the thing begins; --count wherever it ends"};
    case extra_signal:
      return {"This release frees no slot. Why does it signal?",
              "A permit stands for a slot. Give one back only for a loan that has really ended.",
              "if (borrowed.erase(object) == 0) return;\nslots.release();"};
    case frees_early:
      return {"Is an object gone while its destructor is still running?",
              "It counts towards the cap until then. Destroy it first, and free its slot after.",
              "object = nullptr;\n{ lock; --count; available.notify_one(); }"};
    case counts_late:
      return {"While make runs outside the lock, what stops a second caller from making too?",
              "Count the object before you let go of the lock, and undo that if make fails.",
              "{ lock; ++count; }\ntry { make(); } catch (...) { lock; --count; notify; throw; }"};
    default: return {};
  }
}

}  // namespace poolbook::report
