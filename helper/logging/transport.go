// Package logging writes a provider's HTTP traffic to Terraform's log, with credentials masked.
package logging

import (
	"cmp"
	"crypto/rand"
	"net/http"
	"time"

	"github.com/hashicorp/terraform-plugin-log/tflog"
)

// Transport is an [http.RoundTripper] that logs each request and response through tflog, at debug
// level. Requests must carry the context of the provider method that makes them. The zero value
// is ready to use.
//
// It masks, in headers, query parameters, form fields and JSON, and in any of these within another:
//
//   - A value whose name looks like a credential's: it has "auth", "cookie", "token", "secret",
//     "pass", "key", "otp", "code" or the like.
//   - A value that its neighbour or the URL's path names so, as in {"name": "DB_PASSWORD", "value": …}.
//   - What is a credential by its form: a user and password before an @, a bearer token, a JSON Web
//     Token, a private key, a password in SQL.
//   - In other text, such as a script or a connection string, all that follows such a name
//     where it is written as name=, name:, --name or <name>.
//
// A secret under another name needs Mask. One in a URL's path needs
// tflog.MaskAllFieldValuesStrings on the context.
type Transport struct {
	// Base sends the requests. If nil, that is [http.DefaultTransport].
	Base http.RoundTripper

	// Bodies also logs JSON and form bodies of up to 64 KiB, once their reader closes them. Other
	// bodies cannot be masked, and are never logged.
	Bodies bool

	// Mask lists further names to mask, also as a part of a longer one. Case and punctuation do not matter.
	Mask []string
}

// RoundTrip sends req through Base. What is sent and returned is unchanged.
func (t Transport) RoundTrip(req *http.Request) (*http.Response, error) {
	m := masker{extra: t.Mask}
	m.notice("path", req.URL.Path)
	ctx := tflog.SetField(req.Context(), "http_id", rand.Text()[:8]) // Requests interleave in the log.
	tflog.Debug(ctx, "HTTP request", map[string]any{
		"http_method": req.Method, "http_url": m.text(req.URL.String()), "http_headers": m.values(req.Header),
	})
	if t.Bodies {
		req = req.Clone(req.Context())
		req.Body = m.watch(ctx, "HTTP request body", req.Header, req.Body)
	}

	start := time.Now()
	resp, err := cmp.Or(t.Base, http.DefaultTransport).RoundTrip(req)
	ctx = tflog.SetField(ctx, "http_duration_ms", time.Since(start).Milliseconds())
	if err != nil {
		tflog.Debug(ctx, "HTTP request failed", map[string]any{"error": m.text(err.Error())})
		return resp, err
	}
	tflog.Debug(ctx, "HTTP response", map[string]any{"http_status": resp.StatusCode, "http_headers": m.values(resp.Header)})
	if t.Bodies {
		resp.Body = m.watch(ctx, "HTTP response body", resp.Header, resp.Body)
	}
	return resp, nil
}
