package cli_test

import (
	"strings"
	"testing"

	"github.com/isoform-tf/isoform/e2e/internal/cli"
)

func TestDirReportsPendingChanges(t *testing.T) {
	cli.Each(t, func(t *testing.T, c cli.CLI) {
		d := c.Dir(t)
		d.Apply(`resource "terraform_data" "a" { input = 1 }`)
		d.ExpectNoChanges()

		d.Write("main.tf", `resource "terraform_data" "a" { input = 2 }`)
		if out, err := d.Try("plan", "-detailed-exitcode"); err == nil || !strings.Contains(out, "1 to change") {
			t.Errorf("an edit gave the error %v and the plan:\n%s", err, out)
		}
	})
}

func TestProvidersAreNeverDownloaded(t *testing.T) {
	cli.Each(t, func(t *testing.T, c cli.CLI) {
		d := c.Dir(t)
		d.Write("main.tf", `resource "absent_thing" "a" {}`)
		if out, err := d.Try("init"); err == nil || !strings.Contains(strings.Join(strings.Fields(out), " "), "search locations") {
			t.Errorf("init gave the error %v and:\n%s", err, out)
		}
	})
}
