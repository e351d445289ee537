#include "tests/ag/cli/agc_fixture.hpp"

#include "tests/support/lsp_client.hpp"

namespace ag {
namespace {

/// Starts a shell script. `until_log N TEXT` waits until the file `log` has that many lines with the text.
constexpr std::string_view waiting = R"sh(
until_log() {
    for i in $(seq 1500); do [ "$(grep -c "$2" log)" -ge $1 ] && return; sleep 0.02; done
    echo "no $1 times $2"; kill $!; exit 1
}
: >log
)sh";

TEST_F(Agc, WatchRunsTheTestsAgainOnEachSave) {
    scratch.write("x.ag", "language x; import \"lib/base.ag\";");
    scratch.write("x.test.ag", "test \"t\" `1`; suite \"programs\";");
    scratch.write("programs/a", "2");
    scratch.write("script", std::string(waiting) + R"(
"$1" test x.ag --watch --junit report.xml >>log 2>&1 &
until_log 1 waiting; mkdir lib; cp 'my spec.ag' new; mv new lib/base.ag
until_log 2 waiting; sed -i 's/"0"/"1"/' lib/base.ag
until_log 3 waiting; echo 'test "u" `3`;' >new; mv new x.more.test.ag
until_log 4 waiting; echo 4 >new; mv new programs/b
until_log 5 waiting; mv x.ag away
until_log 6 waiting; mv away x.ag
until_log 7 waiting; kill $!
grep -o -e '^tests:.*' -e 'cannot [a-z]*' log)");
    EXPECT_EQ(run({"sh", "script", support::buildPath("bin/agc")}), R"(cannot find
tests: 2 passed, 0 failed
tests: 1 passed, 1 failed
tests: 2 passed, 1 failed
tests: 3 passed, 1 failed
cannot read
tests: 3 passed, 1 failed
(0))");
}

TEST_F(Agc, TheServerOfALanguageFollowsEditsToItsSpec) {
    std::ostringstream messages;
    agrt::lsp::writeMessage(messages, R"({"id":1,"method":"initialize"})");
    agrt::lsp::writeMessage(messages, R"({"method":"textDocument/didOpen",
                                          "params":{"textDocument":{"uri":"file:///p","text":"10"}}})");
    scratch.write("messages", messages.str());
    scratch.write("x.ag", "language x; import \"my spec.ag\";");
    scratch.write("script", std::string(waiting) + R"(
mkfifo in; "$1" run x.ag --lsp <in >>log &
exec 3>in; cat messages >&3
until_log 1 'no zeros'; sed -i 's/no zeros/not 0/' 'my spec.ag'
until_log 1 'not 0'; sed -i 's/digit.text/digit.txt/' 'my spec.ag'
until_log 1 logMessage; sed -i 's/digit.txt/digit.text/; s/not 0/mended/' 'my spec.ag'
until_log 1 mended; exec 3>&-; wait
grep -o '"message":"[^\\"]*' log)");
    EXPECT_EQ(run({"sh", "script", support::buildPath("bin/agc")}), R"("message":"no zeros
"message":"not 0
"message":"the spec has errors, so its last sound version stays in use:
"message":"mended
(0))");
}

} // namespace
} // namespace ag
