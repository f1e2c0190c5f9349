package logging

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"github.com/hashicorp/terraform-plugin-log/tflog"
)

const maxBody = 64 << 10

// watch returns a body that logs itself when closed. Nothing is read ahead, so streams still flow.
func (m masker) watch(ctx context.Context, message string, header http.Header, body io.ReadCloser) io.ReadCloser {
	render := m.jsonBody
	switch kind, _, _ := mime.ParseMediaType(header.Get("Content-Type")); {
	case body == nil || body == http.NoBody:
		return body
	case kind == "application/x-www-form-urlencoded":
		render = m.formBody
	case !strings.Contains(kind, "json"):
		return body
	}
	return &watchedBody{ReadCloser: body, log: func(seen []byte) {
		text, err := render(seen)
		if err != nil || len(seen) > maxBody {
			text = "(left out: too long, incomplete or malformed, so it cannot be masked)"
		}
		tflog.Debug(ctx, message, map[string]any{"http_body": text})
	}}
}

func (m masker) jsonBody(body []byte) (string, error) {
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(body, []byte("\ufeff"))))
	decoder.UseNumber()
	var v any
	if err := decoder.Decode(&v); err != nil {
		return "", err
	}
	return encode(m.json(v))
}

func (m masker) formBody(body []byte) (string, error) {
	// A mislabelled body would parse as field names, which are not masked.
	if bytes.ContainsAny(body, "{\"< \n") || !bytes.Contains(body, []byte("=")) {
		return "", errors.New("not a form")
	}
	form, err := url.ParseQuery(string(body))
	if err != nil {
		return "", err
	}
	return encode(m.values(form))
}

func encode(v any) (string, error) {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(v)
	return strings.TrimSpace(text.String()), err
}

type watchedBody struct {
	io.ReadCloser
	mu   sync.Mutex // net/http may close a body while another goroutine reads it
	seen []byte     // at most one byte over maxBody
	log  func(seen []byte)
}

func (b *watchedBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	b.mu.Lock()
	defer b.mu.Unlock()
	b.seen = append(b.seen, p[:min(n, maxBody+1-len(b.seen))]...)
	return n, err
}

func (b *watchedBody) Close() error {
	b.mu.Lock()
	if b.log != nil {
		b.log(b.seen)
		b.log = nil
	}
	b.mu.Unlock()
	return b.ReadCloser.Close()
}
