// Faults of the machine, injected into `check` and `grade`. None may change a verdict or a mark.
#include <fcntl.h>
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <nlohmann/json.hpp>
#include <thread>

#include "driver/precompiled.hpp"
#include "driver/run.hpp"
#include "driver/toolchain.hpp"
#include "support/edit.hpp"
#include "support/program.hpp"

namespace poolbook::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using Words = std::vector<std::string>;

const Words kCheck{"check", "victim.hpp", "--step", "1", "--fault", "churn"};
const Words kGrade{"grade", "victim.hpp", "--step", "1"};
const Words kGradeTwo{"grade", "bystander.hpp", "victim.hpp", "--step", "1"};

// poolbook with a cache of its own, and with a runner that does some damage first.
class Machine : public testing::Test {
 protected:
  Machine() {
    // A copy of what is precompiled saves making it again.
    const fs::path headers = precompiled_for(reference(1).path).parent_path();
    for (const fs::path& folder : {at("tmp"), at("home"), compiled / "headers"})
      create_directories(folder);
    fs::copy(headers, compiled / "headers" / headers.filename());
    fs::copy(common_object(headers / "opening.hpp"), compiled);
    fs::copy(home() / "libpoolbook_checker.so", at("home"));
    create_symlink(home() / "share", at("home/share"));
    before_victims_runner(":");
    for (const char* name : {"victim.hpp", "bystander.hpp"}) scratch.write(name, reference_text(1));
  }

  fs::path at(const std::string& name) const { return scratch.path() / name; }

  // `$1` is the library, which names its source.
  void before_victims_runner(const std::string& damage) const {
    fs::remove(at("once"));
    const auto runner = scratch.write(
        "home/poolbook-runner", fmt::format("#!/bin/sh\nif grep -q victim.hpp \"$1\"; then {}; fi\n"
                                            "exec \"$REAL_RUNNER\" \"$@\"\n",
                                            damage));
    permissions(runner, fs::perms::owner_all);
  }
  static std::string once(const std::string& damage) { return "mkdir once && " + damage; }

  // `shell` runs first, in the process that becomes poolbook.
  Exit poolbook(const Words& arguments, const std::string& shell = ":",
                const Words& under = {}) const {
    Words command{"env",
                  "--default-signal",
                  "-C",
                  scratch.path(),
                  "POOLBOOK_JOBS=1",
                  "POOLBOOK_CACHE=" + at("cache").string(),
                  "TMPDIR=" + at("tmp").string(),
                  "REAL_RUNNER=" + (home() / "poolbook-runner").string()};
    command.insert(command.end(), under.begin(), under.end());
    command.insert(
        command.end(),
        {"sh", "-ec", shell + R"(; LD_PRELOAD=$PWD/home/libpoolbook_checker.so exec "$0" "$@")",
         home() / "poolbook"});
    command.insert(command.end(), arguments.begin(), arguments.end());
    return execute({command});
  }

  void expect_full_marks(const Words& command) const {
    const Exit exit = poolbook(command);
    EXPECT_EQ(exit.status, 0) << exit.output;
    if (command != kGrade) return;
    EXPECT_THAT(exit.output, HasSubstr("2/2  victim.hpp\n"));
  }

  static void expect_no_mark(const Exit& exit, const std::string& cause) {
    EXPECT_EQ(exit.status, 2) << exit.output;
    EXPECT_THAT(exit.output, HasSubstr(cause));
    EXPECT_THAT(exit.output, testing::Not(testing::ContainsRegex("[01]/2  |does not compile")));
  }

  void expect_no_litter() const {
    EXPECT_TRUE(is_empty(at("tmp")));
    for (const fs::path& file : fs::recursive_directory_iterator(scratch.path())) {
      EXPECT_NE(file.extension(), ".draft") << file;
    }
  }

  void halve_every(const std::string& extension) const {
    int halved = 0;
    for (const fs::path& file : fs::recursive_directory_iterator(compiled)) {
      if (file.extension() != extension) continue;
      resize_file(file, file_size(file) / 2);
      ++halved;
    }
    EXPECT_GT(halved, 0);
  }

  // Calls `damage` while the compiler waits to read a pipe that the victim includes.
  std::jthread while_compiling(const std::function<void(int pipe)>& damage) const {
    scratch.write("victim.hpp", reference_text(1) + "#include \"pipe\"\n");
    mkfifo(at("pipe").c_str(), S_IRWXU);
    return std::jthread([this, damage] {
      const int pipe = open(at("pipe").c_str(), O_WRONLY | O_CLOEXEC);
      scratch.write("pipe", "");
      damage(pipe);
      close(pipe);
    });
  }

  Scratch scratch;
  const fs::path compiled = at("cache/compiled") / toolchain_folder().filename();
};

TEST_F(Machine, ARunnerThatIsKilledOrFindsItsLibraryDamagedIsTriedAgain) {
  for (const char* damage : {"kill -KILL $$", "truncate -s 9000 \"$1\""}) {
    for (const Words& command : {kCheck, kGrade}) {
      before_victims_runner(once(damage));
      expect_full_marks(command);
      EXPECT_TRUE(exists(at("once"))) << damage;
    }
  }
}

TEST_F(Machine, ARunnerThatIsAlwaysKilledLeavesOneMarkBlank) {
  before_victims_runner("kill -KILL $$");
  expect_no_mark(poolbook(kCheck), "runner was killed");
  Words command = kGradeTwo;
  command.insert(command.end(), {"--csv", "marks.csv"});
  expect_no_mark(poolbook(command), "2/2  bystander.hpp\n     -/2     -/2  victim.hpp\n");
  EXPECT_THAT(read_file(at("marks.csv")), HasSubstr("\"victim.hpp\",,2,"));
}

TEST_F(Machine, TruncatedEntriesHeal) {
  expect_full_marks(kGrade);
  for (const Words& command : {kCheck, kGrade}) {
    for (const char* extension : {".so", ".o", ".sources", ".warnings"}) halve_every(extension);
    if (command == kGrade) halve_every(".gch");
    expect_full_marks(command);
  }
}

TEST_F(Machine, APrecompiledHeaderThatIsDamagedInsideHeals) {
  const fs::path header = fs::directory_iterator(compiled / "headers")->path() / "opening.hpp.gch";
  const auto size = file_size(header);
  resize_file(header, 1 << 16);
  resize_file(header, size);
  expect_full_marks(kCheck);
}

TEST_F(Machine, TheCacheMayBeDeletedUnderACompiler) {
  const auto deleter = while_compiling([&](int) { remove_all(at("cache")); });
  expect_full_marks(kCheck);
}

TEST_F(Machine, TheCacheMayBeDeletedUnderARunner) {
  before_victims_runner(once("rm -r cache"));
  expect_full_marks(kGrade);
  EXPECT_TRUE(exists(at("once")));
}

TEST_F(Machine, AFullDiskGivesNoMarkAndLeavesNoEmptyFile) {
  const Words alone{"unshare", "--map-root-user", "--mount"};
  if (poolbook({"--version"}, "mount -t tmpfs none tmp", alone).status != 0) {
    GTEST_SKIP() << "this user cannot mount a small disk";
  }
  const std::string pools = (compiled / "pools").lexically_relative(scratch.path());
  const auto disk = [](const std::string& folder, int kib) {
    return fmt::format("mkdir -p {0}; mount -t tmpfs -o size={1}k none {0}", folder, kib);
  };
  // It fills under the compiler, under the assembler, and half-way through a class.
  expect_no_mark(poolbook(kCheck, disk(pools, 64), alone), "No space left");
  expect_no_mark(poolbook(kCheck, disk("tmp", 64), alone), "No space left");
  expect_full_marks({"grade", "bystander.hpp", "--step", "1"});
  expect_no_mark(poolbook(kGradeTwo, disk("tmp", 64), alone), "2/2  bystander.hpp\n     -/2");
  expect_full_marks(kGrade);

  const Exit init = poolbook(
      {"--version"},
      disk("small", 8) +
          R"(; "$0" init small || echo "exit $?"; find small -type f '(' -empty -o -name '*.draft' ')')",
      alone);
  EXPECT_THAT(init.output, HasSubstr("No space left on device\nexit 2\npoolbook "));
}

TEST_F(Machine, OutputThatIsLostIsAnError) {
  expect_no_mark(poolbook({"grade", "tmp", "--step", "1", "--csv", "-"}, "exec >/dev/full"),
                 "cannot write to standard output");
}

TEST_F(Machine, CtrlCLeavesNoCompilerAndNoFiles) {
  const auto user = while_compiling([&](int pipe) {
    kill(std::stoi(read_file(at("pid"))), SIGINT);
    pollfd nobody_reads{pipe, 0, 0};
    EXPECT_EQ(poll(&nobody_reads, 1, 60'000), 1);
  });
  EXPECT_EQ(poolbook(kCheck, "echo $$ >pid").status, 128 + SIGINT);
  expect_no_litter();
}

TEST_F(Machine, AnInterruptedGradeGoesOnWhereItStopped) {
  before_victims_runner(once("kill -INT $PPID"));
  EXPECT_EQ(poolbook(kGradeTwo).status, 128 + SIGINT);
  expect_no_litter();
  EXPECT_THAT(poolbook(kGradeTwo).output,
              testing::AllOf(HasSubstr("2/2  bystander.hpp\n     2/2     2/2  victim.hpp\n"),
                             HasSubstr("1 step had been graded")));
}

TEST(Gradescope, HasTheResultsSoFarWhileAStepIsBeingGraded) {
  const Scratch scratch;
  scratch.write("mine/step1.hpp", reference_text(1));
  scratch.write("mine/step2.hpp", "#include \"../pipe\"\n");
  mkfifo((scratch.path() / "pipe").c_str(), S_IRWXU);
  std::string so_far;
  std::jthread reader([&] {
    const std::ofstream holds_the_compiler(scratch.path() / "pipe");
    so_far = read_file(scratch.path() / "results.json");
  });
  run_program({"grade", "mine", "--through", "2", "--gradescope", "results.json"}, scratch.path());
  reader.join();
  const nlohmann::json results = nlohmann::json::parse(so_far);
  EXPECT_EQ(results.at("tests").front().at("score"), 1);
  EXPECT_FALSE(results.at("tests").back().contains("score"));
  EXPECT_THAT(results.at("output").get<std::string>(), HasSubstr("not your mark"));
}

TEST(Links, ThatLoopCostOnlyTheirOwnSubmission) {
  const Scratch scratch;
  scratch.write("fine/step1.hpp", reference_text(1));
  scratch.write("included/step1.hpp", "#include \"loop.hpp\"\n");
  create_directory(scratch.path() / "inside");
  for (const fs::path link : {"whole", "inside/step1.hpp", "included/loop.hpp"}) {
    create_symlink(link.filename(), scratch.path() / link);
  }
  const Exit exit =
      run_program({"grade", "whole", "inside", "included", "fine", "--step", "1"}, scratch.path());
  EXPECT_EQ(exit.status, 0) << exit.output;
  EXPECT_THAT(exit.output,
              testing::ContainsRegex("0/2  whole\n.*0/2  inside\n.*0/2  included\n.*2/2  fine"));
}

TEST(Cache, IsStaleOnceAFileThatWasLookedForAppears) {
  const Scratch scratch;
  const PoolFile pool{
      scratch.write(
          "pool.hpp",
          reference_text(1) +
              "#define NAME \"later.hpp\"\n#if __has_include(NAME)\n#error it appeared\n#endif\n"),
      1};
  compile(pool);
  scratch.write("later.hpp", "");
  EXPECT_THAT([&] { compile(pool); }, testing::ThrowsMessage<NoVerdict>(HasSubstr("it appeared")));
}

}  // namespace
}  // namespace poolbook::test
