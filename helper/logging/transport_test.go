package logging_test

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-log/tflogtest"

	"github.com/isoform-tf/isoform/helper/logging"
)

type transportFunc func(*http.Request) (*http.Response, error)

func (f transportFunc) RoundTrip(req *http.Request) (*http.Response, error) { return f(req) }

// mirror answers with the request's own headers and body.
var mirror = transportFunc(func(req *http.Request) (*http.Response, error) {
	defer req.Body.Close()
	body, err := io.ReadAll(req.Body)
	return &http.Response{StatusCode: http.StatusTeapot, Header: req.Header, Body: io.NopCloser(bytes.NewReader(body))}, err
})

type exchange struct {
	url, header, value, body string
}

// log makes the exchange, checks that it arrives unchanged, and returns what was logged.
func (e exchange) log(t *testing.T, transport logging.Transport) string {
	t.Helper()
	var log bytes.Buffer
	ctx := tflogtest.RootLogger(t.Context(), &log)
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, cmp.Or(e.url, "https://api.test/"), strings.NewReader(e.body))
	if err != nil {
		t.Fatal(err)
	}
	req.Header.Set(cmp.Or(e.header, "Content-Type"), e.value)
	transport.Base = mirror
	resp, err := transport.RoundTrip(req)
	if err != nil {
		t.Fatal(err)
	}
	body, err := io.ReadAll(resp.Body)
	if err = errors.Join(err, resp.Body.Close()); err != nil || string(body) != e.body || resp.Header.Get(cmp.Or(e.header, "Content-Type")) != e.value {
		t.Errorf("the exchange was changed (error %v)", err)
	}
	entries, err := tflogtest.MultilineJSONDecode(&log)
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprint(entries)
}

func TestCredentialsAreMasked(t *testing.T) {
	const form, jsonType = "application/x-www-form-urlencoded", "application/json"
	for name, tc := range map[string]struct {
		exchange
		want string
	}{
		"authorization":   {exchange{header: "Authorization", value: "Bearer hunter2"}, "Authorization:***"},
		"cookie":          {exchange{header: "Set-Cookie", value: "a=hunter2"}, "Set-Cookie:***"},
		"vendor header":   {exchange{header: "X-Api-Key", value: "hunter2"}, "X-Api-Key:***"},
		"extra name":      {exchange{header: "Tax-Number", value: "hunter2"}, "Tax-Number:***"},
		"redirect":        {exchange{header: "Location", value: "/blob?v=1&sig=hunter2"}, "/blob?v=1&sig=***"},
		"fragment":        {exchange{header: "Location", value: "/done#access_token=hunter2"}, "#access_token=***"},
		"user":            {exchange{url: "https://hunter2@api.test/a"}, "https://***@api.test/a"},
		"password":        {exchange{url: "https://me:p@hunter2@api.test/a"}, "https://***@api.test/a"},
		"query":           {exchange{url: "https://api.test/?page=2&API_KEY=a;hunter2&x=1"}, "?page=2&API_KEY=***&x=1"},
		"escaped name":    {exchange{url: "https://api.test/?%74oken=hunter2"}, "?%74oken=***"},
		"URL in a query":  {exchange{url: "https://api.test/?next=%2Fa%3Ftoken%3Dhunter2"}, "?next=***"},
		"form":            {exchange{value: form, body: "user=me&client_secret=hunter2"}, `{"client_secret":"***","user":"me"}`},
		"JSON at depth":   {exchange{value: jsonType, body: `[{"a": {"Passw\u006frd": ["hunter2"]}, "n": 9007199254740993}]`}, `[{"a":{"Password":"***"},"n":9007199254740993}]`},
		"JSON variant":    {exchange{value: "Application/Vnd.Api+JSON; charset=utf-8", body: "\ufeff" + `{"taxNumber": "hunter2"}`}, `{"taxNumber":"***"}`},
		"URL in JSON":     {exchange{value: jsonType, body: `{"db": "pg://me:hunter2@db/a"}`}, `{"db":"pg://***@db/a"}`},
		"JSON in JSON":    {exchange{value: jsonType, body: `{"data": "{\"token\": \"hunter2\"}"}`}, `{"data":"{\"token\":\"***\"}"}`},
		"broken JSON":     {exchange{value: jsonType, body: `{"token": "hunter2`}, "left out"},
		"JSON as a form":  {exchange{value: form, body: `{"token":"hunter2="}`}, "left out"},
		"long body":       {exchange{value: form, body: "a=hunter2" + strings.Repeat("x", 1<<20)}, "left out"},
		"unreadable kind": {exchange{value: "text/plain", body: "hunter2"}, "http_status:418"},
	} {
		t.Run(name, func(t *testing.T) {
			log := tc.log(t, logging.Transport{Bodies: true, Mask: []string{"tax_number"}})
			if strings.Contains(log, "hunter2") || !strings.Contains(log, tc.want) {
				t.Errorf("want %s and no secret in:\n%s", tc.want, log)
			}
		})
	}
}

func TestBodiesAreLoggedOnlyOnRequest(t *testing.T) {
	e := exchange{value: "application/json", body: `{"name":"ada"}`}
	for bodies, want := range map[bool]int{false: 0, true: 2} {
		if log := e.log(t, logging.Transport{Bodies: bodies}); strings.Count(log, e.body) != want {
			t.Errorf("with Bodies %t, want the body %d times in:\n%s", bodies, want, log)
		}
	}
}

func TestFailureIsLoggedAndReturned(t *testing.T) {
	var log bytes.Buffer
	failure := errors.New(`Post "https://login.test/?key=hunter2": refused`)
	transport := logging.Transport{Bodies: true, Base: transportFunc(func(*http.Request) (*http.Response, error) { return nil, failure })}
	req := httptest.NewRequestWithContext(tflogtest.RootLogger(t.Context(), &log), http.MethodGet, "https://api.test/", nil)
	_, err := transport.RoundTrip(req) //nolint:bodyclose // There is no response.
	if !errors.Is(err, failure) || !strings.Contains(log.String(), `?key=***\": refused`) {
		t.Errorf("got %v, and the log:\n%s", err, &log)
	}
}

func ExampleTransport() {
	api := httptest.NewServer(http.NotFoundHandler())
	defer api.Close()

	// In a provider, ctx is the one that Create or Read was given, and TF_LOG=debug shows the log.
	var log bytes.Buffer
	ctx := tflogtest.RootLogger(context.Background(), &log)

	client := &http.Client{Transport: logging.Transport{}}
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, api.URL, nil)
	req.Header.Set("Authorization", "Bearer hunter2")
	if resp, err := client.Do(req); err == nil {
		resp.Body.Close()
	}

	entries, _ := tflogtest.MultilineJSONDecode(&log)
	fmt.Println(entries[0]["http_headers"], entries[1]["http_status"])
	// Output: map[Authorization:***] 404
}
