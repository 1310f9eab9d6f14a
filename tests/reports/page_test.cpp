#include <gmock/gmock.h>

#include "core/text.hpp"
#include "reports/reports.hpp"
#include "tests/reports/browser.hpp"
#include "tests/reports/samples.hpp"

namespace clstress::testing {
namespace {

using ::testing::HasSubstr;

std::string page_of(const Summary& summary) { return campaign_report(summary, ReportFormat::html); }

// Findings f0 to f99, of which every tenth is a hang. f0 and f50 have one cause.
Summary hundred_findings() {
  Summary summary = hostile_summary();
  summary.findings.clear();
  summary.targets.erase(summary.targets.begin());
  for (int i = 0; i < 100; ++i) {
    Finding& finding = summary.findings.emplace_back(i == 0 ? diagnosed_finding() : full_finding());
    finding.id = fmt::format("f{}", i);
    finding.title = fmt::format("Bug number {}", i);
    finding.outcome.frames.clear();
    if (i % 10 == 9) finding.kind = FindingKind::hang;
  }
  summary.findings[0].cause = summary.findings[50].cause = "f0";
  summary.findings[50].target = {.name = "other"};
  summary.findings[70].aliases = {"merged"};
  return summary;
}

// The address; the chosen row's rank; the details; how many rows are listed; the filters as they
// are shown; and what has the focus.
std::string state_of(Browser& browser) {
  return browser.value_of(R"([
    location.hash, one('#list [aria-current] .rank')?.textContent,
    one('#details h3, #details .empty').textContent, all('#list li:not([hidden])').length,
    all('#filters > *').map((control) => control.value).join(''),
    document.activeElement.parentNode.ariaCurrent ? 'row' : document.activeElement.id,
  ].join('|'))");
}

bool is_in_view(Browser& browser, const std::string& selector) {
  return browser.value_of(
             "((node, box = node.getBoundingClientRect()) => node.contains("
             "document.elementFromPoint(box.x + 20, box.y + 10)))(one('" +
             selector + "'))") == "true";
}

void choose_kind(Browser& browser, const std::string& kind) {
  browser.value_of("(one('[name=kind]').focus(), one('[name=kind]').value = '" + kind +
                   "', one('[name=kind]').dispatchEvent(new Event('input')))");
}

std::string copied_by(Browser& browser, const std::string& selector) {
  browser.click(selector);
  return browser.value_of("navigator.clipboard.readText()");
}

void expect_history(Browser& browser, const std::string& page) {
  browser.open(page);
  std::vector<std::string> steps;
  const auto expect_step = [&](const std::string& state) {
    EXPECT_EQ(state_of(browser), state);
    steps.push_back(state.substr(0, state.rfind('|')));
  };
  expect_step("#f0|1|Bug number 0|99||row");
  browser.click("#list li:nth-child(3) button");
  expect_step("#f2|3|Bug number 2|99||row");
  browser.press("j");
  expect_step("#f3|4|Bug number 3|99||row");
  browser.press("Enter");
  EXPECT_EQ(state_of(browser), "#f3|4|Bug number 3|99||details");
  choose_kind(browser, "hang");
  expect_step("#f9?kind=hang|10|Bug number 9|10|hang|");
  browser.press("/");
  browser.type("f29");
  expect_step("#f29?kind=hang&q=f29|30|Bug number 29|1|f29hang|search");
  browser.press("Escape");
  EXPECT_EQ(state_of(browser), steps.back() + "|row");
  browser.click("nav [data-section=progress]");
  expect_step("#f29?kind=hang&q=f29&section=progress|30|Bug number 29|1|f29hang|progress");
  EXPECT_TRUE(is_in_view(browser, "#totals"));

  for (std::size_t step = steps.size() - 1; step-- > 0;) {
    browser.move_in_history(-1);
    EXPECT_EQ(state_of(browser), steps[step] + "|row");
    EXPECT_TRUE(is_in_view(browser, "#list [aria-current]"));
  }
  browser.move_in_history(3);
  browser.click("#theme");
  const std::string theme = browser.value_of("getComputedStyle(document.body).backgroundColor");
  EXPECT_EQ(browser.value_of("document.documentElement.className"), "dark");
  browser.reload();
  EXPECT_EQ(state_of(browser), steps[3] + "|row");
  EXPECT_EQ(browser.value_of("getComputedStyle(document.body).backgroundColor"), theme);
  browser.press("End");
  EXPECT_EQ(state_of(browser), "#f99?kind=hang|99|Bug number 99|10|hang|row");
}

void expect_addresses(Browser& browser, const std::string& page) {
  browser.open(page, "#merged?kind=hang&constructor=1");
  EXPECT_EQ(state_of(browser), "#f70|70|Bug number 70|99||row");
  EXPECT_TRUE(is_in_view(browser, "#list [aria-current]"));
  browser.value_of("new Promise((done) => { onhashchange = done; location.hash = 'gone'; })");
  EXPECT_EQ(state_of(browser), "#gone||This report has no finding “gone”.|99||");
  browser.press("j");
  EXPECT_EQ(state_of(browser), "#f0|1|Bug number 0|99||row");
}

void expect_one_entry_for_a_cause(Browser& browser) {
  EXPECT_EQ(browser.value_of("all('#columns span').map((name) => name.textContent)"),
            "other,pocl,quiet");
  EXPECT_EQ(browser.value_of("all('#list li:first-child .symbol').map((cell) => cell.textContent)"),
            "●,●,");
  const std::string details = browser.value_of("one('#details').innerText");
  for (const char* part : {"The culprit is workitemloops. It works with", "opt -passes=loops",
                           "3.0 works, and 3.1 is the first", "reports/found/pocl-walk",
                           "a mutant of the seed loops/walk.cl", "Mesa 22.3.6"}) {
    EXPECT_THAT(details, HasSubstr(part));
  }
  browser.click("#details .tabs a:last-child");
  EXPECT_EQ(state_of(browser), "#f50|1|Bug number 50|99||row");
}

void expect_narrow_window(Browser& browser) {
  browser.resize(360, 700);
  EXPECT_EQ(browser.value_of("document.documentElement.scrollWidth <= innerWidth"), "true");
  EXPECT_EQ(browser.value_of("all('td.number').length"), "19");
  EXPECT_EQ(browser.value_of(R"(all('td.number').filter((cell) => !cell.offsetWidth ||
      cell.getBoundingClientRect().right > innerWidth ||
      getComputedStyle(cell, '::before').content === 'none').length)"),
            "0");
  browser.resize(1400, 900);
}

void expect_hostile_text_as_text(Browser& browser) {
  const Summary summary = hostile_summary();
  browser.open(page_of(summary));
  EXPECT_EQ(browser.value_of("all('img, main script, a[href^=javascript]').length"), "0");
  EXPECT_EQ(browser.value_of("document.title"), "3 findings · clstress");
  EXPECT_THAT(browser.value_of("one('#details h3').textContent"),
              ::testing::AllOf(HasSubstr("walk_regions</script><img src=x"), HasSubstr("]]> &amp;"),
                               HasSubstr("\uFFFD\uFFFD( \uFFFD ␛[1m ␀ é")));
  EXPECT_THAT(browser.value_of("one('#time').textContent"), HasSubstr("75.0% · 45s"));
  browser.press("j");
  EXPECT_THAT(browser.value_of("one('#details .head a').href"), HasSubstr("example.org/issues/1"));
  EXPECT_EQ(browser.value_of("one('#details .added').textContent"), "+  *out = 1;");
  EXPECT_EQ(browser.value_of("all('#details .kernel .space').map((token) => token.textContent)"),
            "kernel,global");
  EXPECT_EQ(copied_by(browser, "#details .primary"), finding_report(summary.findings[1]));
}

void expect_whole_kernels_and_plots(Browser& browser) {
  Summary summary{.seconds = 100,
                  .tally = {.verdicts = {100}},
                  .coverage = 50,
                  // Merging leaves points that lie close together, and none at the end.
                  .timeline = {{48, 40, 10, 1}, {48.05, 52, 20, 1}}};
  for (const std::string& source : {"// \xC3\xA9\r\n" + std::string(30'000, ';') + "\n",
                                    std::string("\xFF"), std::string(5 << 20, ';')}) {
    Finding& finding = summary.findings.emplace_back(full_finding());
    finding.id = fmt::format("f{}", summary.findings.size());
    finding.repro.source = source;
  }
  browser.open(page_of(summary));
  const std::string control = "#details .actions > *";
  EXPECT_TRUE(copied_by(browser, control) == summary.findings[0].repro.source);
  for (const char* expected : {"findings/f2/repro.cl,1", "findings/f3/repro.cl,0"}) {
    browser.press("j");
    EXPECT_EQ(
        browser.value_of("[one('" + control + "').getAttribute('href'), all('.gutter').length]"),
        expected);
  }

  EXPECT_EQ(browser.value_of("all('#plots .line').filter((line) => line.getTotalLength()).length"),
            "3");
  EXPECT_EQ(browser.value_of("all('#plots h3 small').map((reading) => reading.textContent)"),
            "50 sites at 1m 40s,3 at 1m 40s,0.924 cases/s at 1m 40s");
  EXPECT_EQ(
      browser.value_of("Math.round(Math.max(...speedsOf(campaign.timeline).map((at) => at[1])))"),
      "2");
  browser.point_at("#plots svg", 0.3);
  EXPECT_EQ(browser.value_of("one('#plots h3 small').textContent"), "10 sites at 48s");
}

// One test, since each start of the browser takes seconds.
TEST(Page, AnswersItsReader) {
  Browser browser;
  const std::string page = page_of(hundred_findings());
  expect_history(browser, page);
  expect_addresses(browser, page);
  expect_one_entry_for_a_cause(browser);
  expect_narrow_window(browser);
  expect_hostile_text_as_text(browser);
  expect_whole_kernels_and_plots(browser);
  browser.open(page_of({}));
  EXPECT_EQ(browser.value_of("one('#findings h3').textContent"), "No case has run yet");
}

TEST(Page, GrowsLittleWithHugeKernelsAndLogs) {
  Finding finding = full_finding();
  finding.repro.source = finding.outcome.log = std::string(1 << 20, 'x');
  const Summary summary{.findings = std::vector(12, finding)};
  EXPECT_LT(campaign_report(summary, ReportFormat::html).size(), 5U << 20);
}

}  // namespace
}  // namespace clstress::testing
