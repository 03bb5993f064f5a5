/// @file
/// Turns what would kill or choke a runner into a verdict: crashes, races, and floods.
#pragma once

/// What stands between a pool and the process that it runs in.
namespace poolbook::check::guards {

/// Installs the handlers and limits. Refuses to go on without ThreadSanitizer.
void install();
/// Gives a new run its full allowance of memory and output.
void begin_run();

}  // namespace poolbook::check::guards
