#include <unistd.h>

#include <gmock/gmock.h>

#include "core/files.hpp"
#include "core/process.hpp"
#include "core/scratch.hpp"
#include "core/text.hpp"
#include "reports/reports.hpp"
#include "tests/reports/samples.hpp"

namespace clstress::testing {
namespace {

// Uses the page as a reader would, and leaves what it saw in the document.
constexpr std::string_view visitor = R"(<script>
const seen = [];
const all = (selector) => [...document.querySelectorAll(selector)];
const note = (name, value) => seen.push(`${name}=${value};`);
const enter = (field, value) => {
  field.value = value;
  field.dispatchEvent(new Event('input', {bubbles: true}));
};
note('rows', all('#list li').length);
note('plots', all('#plots .line').filter((line) => line.getTotalLength() > 0).length);
enter(all('#search')[0], 'INLINER hang');
note('searched', all('#list li').length + ' ' + all('#details h3')[0].textContent);
enter(all('#search')[0], '');
enter(all('select[aria-label="Any mark"]')[0], 'filed');
note('filed', all('#list li').length + ' ' + all('#details .head a')[0].href);
note('diff', all('#details .added')[0].textContent);
note('highlighted', all('#details .kernel .space').map((token) => token.textContent));
Object.defineProperty(navigator, 'clipboard',
    {value: {writeText: async (text) => note('copied', text.split('\n')[0])}});
all('#details .primary')[0].click();
enter(all('select[aria-label="Any mark"]')[0], 'unmarked');
all('#list button')[0].click();
note('intruders', all('img, main script, a[href^=javascript]').length);
note('title', document.title);
document.body.append(seen.join(' '));
</script></body>)";

std::string rendered(const std::string& page) {
  const ScratchFolder folder;
  write_file(folder.path() / "report.html", page, Durability::cached);
  Invocation chromium{
      .words = {"chromium", "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
                "--disable-background-networking", "--disable-component-update", "--disable-sync",
                "--user-data-dir=" + (folder.path() / "profile").string(), "--dump-dom",
                "file://" + (folder.path() / "report.html").string()}};
  if (geteuid() == 0) chromium.words.emplace_back("--no-sandbox");
  return run_process(chromium, 300).output;
}

TEST(Page, ShowsHostileTextAsTextAndAnswersItsReader) {
  const std::string page = campaign_report(hostile_summary(), ReportFormat::html);
  const std::string document = rendered(replace_all(page, "</body>", visitor));
  for (const char* part :
       {"rows=3;", "plots=3;", "searched=1 Hang in the inliner;",
        "filed=1 https://example.org/issues/1", "diff=+  *out = 1;;", "highlighted=kernel,global;",
        "copied=# pocl: Stack overflow in walk_regions;", "intruders=0;",
        "title=3 findings · clstress;",
        "<h3>Stack overflow in walk_regions&lt;/script&gt;&lt;img src=x", "]]&gt; &amp;amp;",
        "\uFFFD\uFFFD( \uFFFD ␛[1m ␀ é", "75.0% · 45s"}) {
    EXPECT_TRUE(contains(document, part)) << part;
  }
}

TEST(Page, CopiesWholeKernelsAndPlotsTheTotals) {
  Finding large = full_finding();
  large.repro.source = "// \xC3\xA9\r\n" + std::string(100'000, ';') + "\n";
  Finding binary = full_finding();
  binary.repro.source = "\xFF";
  Finding huge = full_finding();
  huge.repro.source = std::string(5 << 20, ';');
  // Merging leaves points that lie close together, and none at the end.
  const Summary summary{.seconds = 100,
                        .tally = {.verdicts = {100}},
                        .coverage = 50,
                        .timeline = {{48, 40, 10, 1}, {48.05, 52, 20, 1}},
                        .findings = {large, binary, huge}};
  const std::string document =
      rendered(replace_all(campaign_report(summary, ReportFormat::html), "</body>", R"(<script>
const all = (selector) => [...document.querySelectorAll(selector)];
const seen = all('#plots h3 small').map((reading) => reading.textContent);
seen.push('peak ' + Math.round(Math.max(...speedsOf(campaign.timeline).map((point) => point[1]))));
Object.defineProperty(navigator, 'clipboard', {value: {writeText: async (text) =>
  seen.push(`copied ${text.length} ${text.startsWith('// \u00e9\r\n')}`)}});
for (const row of all('#list button')) {
  row.click();
  const control = all('#details .head .spacer + *')[0];
  if (control.tagName === 'BUTTON') control.click();
  else seen.push(`${control.getAttribute('href')} ${all('#details .gutter').length}`);
}
document.body.replaceChildren(seen.join('; '));
</script></body>)"));
  EXPECT_THAT(
      document.substr(document.find("<body>")),
      ::testing::HasSubstr("50 sites at 1m 40s; 3 at 1m 40s; 0.924 cases/s at 1m 40s; peak 2; "
                           "copied 100007 true; findings/00c0ffee/repro.cl 1; "
                           "findings/00c0ffee/repro.cl 0"));
}

TEST(Page, AdvisesWhenNothingWasFound) {
  EXPECT_TRUE(
      contains(rendered(campaign_report({}, ReportFormat::html)), "<h3>No case has run yet</h3>"));
}

TEST(Page, GrowsLittleWithHugeKernelsAndLogs) {
  Finding finding = full_finding();
  finding.repro.source = finding.outcome.log = std::string(1 << 20, 'x');
  const Summary summary{.findings = std::vector(12, finding)};
  EXPECT_LT(campaign_report(summary, ReportFormat::html).size(), 5U << 20);
}

}  // namespace
}  // namespace clstress::testing
