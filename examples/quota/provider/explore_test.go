package provider_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/isoform-tf/isoform/examples/quota/provider"
	"github.com/isoform-tf/isoform/providerserver"
	"github.com/isoform-tf/isoform/providertest"
)

const (
	photos = `
resource "%s" "a" {
  bucket     = "photos"
  size       = "500GiB"
  thresholds = [{ percent = 80 }, { percent = 95.5, action = "block" }]
  notify     = ["ops@example.com", "dev@example.com"]
}`
	videos = `
resource "%s" "a" {
  bucket = "videos"
  size   = "2048 GiB"
}`
)

func explore(tb testing.TB, resource string) {
	tb.Helper()
	settings := fmt.Sprintf("provider \"quota\" { file = %q }", filepath.Join(tb.TempDir(), "quota.json"))
	server := providerserver.NewProtocol6(provider.New())
	x := providertest.Explore(tb, server, settings+fmt.Sprintf(photos, resource), settings+fmt.Sprintf(videos, resource))
	if x.Untried > 0 || len(x.NotImported) > 0 {
		tb.Errorf("not all is covered. %s", x)
	}
}

func TestExplore(t *testing.T) {
	for _, resource := range []string{"quota_limit", "quota_classic_limit"} {
		t.Run(resource, func(t *testing.T) { explore(t, resource) })
	}
}

func BenchmarkExplore(b *testing.B) {
	for b.Loop() {
		explore(b, "quota_limit")
	}
}
