package report

import (
	"bytes"
	"encoding/json"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"goexp/scripts/proc"
)

// inBrowser opens r's page in headless Chromium, and returns what script, the
// body of a function, returns there. It can call names() for the table's first column.
func inBrowser(t *testing.T, r *Report, script string) (result []string) {
	chromium, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("chromium is not on PATH")
	}
	var page bytes.Buffer
	if err := r.writeHTML(&page); err != nil {
		t.Fatal(err)
	}
	page.WriteString(`<script>
		const $ = selector => document.querySelector(selector);
		const names = () => [...document.querySelectorAll("#benchmarks td:first-child")].map(cell => cell.textContent);
		onload = () => { document.body.textContent = "RESULT" + JSON.stringify((() => {` + script + `})().map(String)) + "END" };
	</script>`)
	dir := folder(t, map[string]string{"page.html": page.String()})

	cmd := proc.Cmd{Path: chromium}.Arg("--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir="+filepath.Join(dir, "profile"), "--window-size=500,800", "--dump-dom")
	if os.Geteuid() == 0 {
		cmd = cmd.Arg("--no-sandbox") // it does not start as root otherwise
	}
	dom, err := cmd.Arg("file://" + filepath.Join(dir, "page.html")).Output(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	match := regexp.MustCompile(`<body>RESULT(.*)END`).FindStringSubmatch(dom)
	if match == nil || json.Unmarshal([]byte(html.UnescapeString(match[1])), &result) != nil {
		t.Fatalf("the script did not finish:\n%.2000s", dom)
	}
	return result
}

func TestPageSortsFiltersAndKeepsNamesText(t *testing.T) {
	run := func(win, loss float64) string {
		five := func(v float64) []float64 { return []float64{v, v + 1, v + 2, v + 3, v + 4} }
		return lines("Even", "ns/op", five(100)...) + lines("Loss", "ns/op", five(loss)...) + lines("Win", "ns/op", five(win)...) +
			lines(hostileName, "allocs/op", 1)
	}
	got := inBrowser(t, analyzed(t, map[string]string{"baseline.txt": run(100, 100), "<b>.txt": run(20, 150)}), `
		const seen = [names(), $("#benchmarks td.better").textContent];
		$("[data-sort=name]").click(); seen.push(names());
		$("#changed").click(); seen.push(names()); $("#changed").click();
		$("#search").value = "wIn"; $("#search").oninput(); seen.push(names()); $("#search").value = "";
		$("#tabs").children[1].click();
		return [...seen, names(), document.querySelectorAll("img, b").length, document.title, document.documentElement.scrollWidth <= innerWidth];`)
	want := []string{"Win,Loss,Even", "−78.4%", "Even,Loss,Win", "Loss,Win", "Win", hostileName, "0", "goexp: <b> against baseline", "true"}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestLargePageShowsAPartAtATime(t *testing.T) {
	got := inBrowser(t, analyzed(t, largeRun(1)), `
		const seen = [names().length, $("#more").textContent];
		$("#more").click(); seen.push(names().length);
		$("#search").value = "B4999"; $("#search").oninput();
		return [...seen, names().length];`)
	if want := []string{"100", "Show more (100 of 30000)", "600", "6"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
