package logging_test

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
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

const form, jsonType = "application/x-www-form-urlencoded", "application/json"

func TestCredentialsAreMasked(t *testing.T) {
	for name, tc := range map[string]struct {
		exchange
		want string
	}{
		"authorization":     {exchange{header: "Authorization", value: "Bearer hunter2"}, "Authorization:***"},
		"cookie":            {exchange{header: "Set-Cookie", value: "a=hunter2"}, "Set-Cookie:***"},
		"vendor header":     {exchange{header: "X-Api-Key", value: "hunter2"}, "X-Api-Key:***"},
		"extra name":        {exchange{header: "Tax-Number", value: "hunter2"}, "Tax-Number:***"},
		"redirect":          {exchange{header: "Location", value: "/blob?v=1&sig=hunter2"}, "/blob?v=1&sig=***"},
		"fragment":          {exchange{header: "Location", value: "/done#access_token=hunter2"}, "#access_token=***"},
		"user":              {exchange{url: "https://hunter2@api.test/a"}, "https://***@api.test/a"},
		"password":          {exchange{url: "https://me:p@hunter2@api.test/a"}, "https://***@api.test/a"},
		"query":             {exchange{url: "https://api.test/?page=2&API_KEY=a;hunter2&x=1"}, "?page=2&API_KEY=***&x=1"},
		"escaped name":      {exchange{url: "https://api.test/?%74oken=hunter2"}, "?%74oken=***"},
		"URL in a query":    {exchange{url: "https://api.test/?next=%2Fa%3Ftoken%3Dhunter2"}, "?next=***"},
		"form":              {exchange{value: form, body: "user=me&client_secret=hunter2"}, `{"client_secret":"***","user":"me"}`},
		"pair in a form":    {exchange{value: form, body: "P.1.Name=DB_PASSWORD&P.1.Value=hunter2"}, `{"P.1.Name":"DB_PASSWORD","P.1.Value":"***"}`},
		"data source name":  {exchange{value: jsonType, body: `{"db": "me:hunter2@tcp(host)/db"}`}, `{"db":"***@tcp(host)/db"}`},
		"JSON at depth":     {exchange{value: jsonType, body: `[{"a": {"Passw\u006frd": ["hunter2"]}, "n": 9007199254740993}]`}, `[{"a":{"Password":"***"},"n":9007199254740993}]`},
		"JSON variant":      {exchange{value: "Application/Vnd.Api+JSON; charset=utf-8", body: "\ufeff" + `{"taxNumber": "hunter2"}`}, `{"taxNumber":"***"}`},
		"URL in JSON":       {exchange{value: jsonType, body: `{"db": "pg://me:hunter2@db/a"}`}, `{"db":"pg://***@db/a"}`},
		"JSON in JSON":      {exchange{value: jsonType, body: `{"data": "{\"token\": \"hunter2\"}"}`}, `{"data":"{\"token\":\"***\"}"}`},
		"named by the path": {exchange{url: "https://api.test/actions/secrets/DB", value: jsonType, body: `{"data": "hunter2"}`}, `{"data":"***"}`},
		"URL as a name":     {exchange{value: jsonType, body: `{"https://me:hunter2@db": 1}`}, `{"https://***@db":1}`},
		"broken JSON":       {exchange{value: jsonType, body: `{"token": "hunter2`}, "left out"},
		"JSON as a form":    {exchange{value: form, body: `{"token":"hunter2="}`}, "left out"},
		"long body":         {exchange{value: form, body: "a=hunter2" + strings.Repeat("x", 1<<20)}, "left out"},
		"unreadable kind":   {exchange{value: "text/plain", body: "hunter2"}, "http_status:418"},
	} {
		t.Run(name, func(t *testing.T) {
			log := tc.log(t, logging.Transport{Bodies: true, Mask: []string{"tax_number"}})
			if strings.Contains(log, "hunter2") || !strings.Contains(log, tc.want) {
				t.Errorf("want %s and no secret in:\n%s", tc.want, log)
			}
		})
	}
}

// everywhere returns an exchange for each place that a named value can travel in.
func everywhere(name, value string) map[string]exchange {
	field := url.Values{name: {value}}.Encode()
	member, _ := json.Marshal(map[string]string{name: value})
	return map[string]exchange{
		"header":           {header: name, value: value},
		"query":            {url: "https://api.test/?" + field},
		"form":             {value: form, body: field},
		"JSON":             {value: jsonType, body: string(member)},
		"JSON in a form":   {value: form, body: "payload=" + url.QueryEscape(string(member))},
		"JSON in a query":  {url: "https://api.test/?q=" + url.QueryEscape(string(member))},
		"JSON in a header": {header: "X-Arguments", value: string(member)},
		"form in JSON":     {value: jsonType, body: fmt.Sprintf(`{"body": %q}`, field)},
	}
}

func TestNamesOfCredentialsAreMaskedEverywhere(t *testing.T) {
	for name := range strings.FieldsSeq(`device_code user_code recoveryCodes devicecode code_verifier SAMLResponse SAMLart
		totp hotp_seed X-GitHub-OTP OTPValue One-Time-Code X-MFA 2fa psk wpaPSK pre_shared kubeconfig kube_config_raw DPoP
		db_pw admin_pin sas_url sentry_dsn connStr mnemonic user_data X-Hub-HMAC pfx ticket cvv webhook_url
		rootpw bindPW wpapsk2 recovery_code_1 recovery_phrase PHPSESSID jwk Plaintext customer.tax_number X-Tax-Number`) {
		for place, e := range everywhere(name, "hunter2") {
			if log := e.log(t, logging.Transport{Bodies: true, Mask: []string{"tax_number"}}); strings.Contains(log, "hunter2") {
				t.Errorf("%s shows in a %s:\n%s", name, place, log)
			}
		}
	}
}

func TestCredentialsWithinTextAreMaskedEverywhere(t *testing.T) {
	for _, text := range []string{
		"user:hunter2@tcp(host)/db", "me:a@b/hunter2 c@unix(/run/db)/a", "me:hunter2@/db", "me:hunter2@db:5432",
		"pg://me:a/hunter2#@db/a", "redis://:hunter2@db", "jdbc:oracle:thin:scott/hunter2@db",
		"Server=db;Password=a hunter2;Pooling=true", "host=db password='a hunter2'", "A=1\r\nexport DB_PASSWORD=hunter2",
		"users:\n- token: |\n    hunter2", "mysql --password hunter2", "<db><password>hunter2</password></db>",
		`sent {"token":"hunter2`, "Bearer hunter2", "eyJhbGciOiJub25lIn0.hunter2.c2ln",
		"-----BEGIN EC PRIVATE KEY-----\nhunter2\n-----END EC PRIVATE KEY-----",
		`{"name":"DB_PASSWORD","value":"hunter2"}`, `[{"Key":"apiToken","Values":["hunter2"]}]`,
		`{"ParameterKey":"DBPassword","ParameterValue":"hunter2"}`, `{"op":"add","path":"/password","value":"hunter2"}`,
		`{"kind":"Secret","data":{"a":"hunter2"}}`, `{"Type":"SecureString","Value":"hunter2"}`, `{"sensitive":true,"value":"hunter2"}`,
		`["run","--token","hunter2"]`, `[["X-Api-Key","hunter2"]]`, "/set?value=hunter2&name=DB_PASSWORD",
		"mysql --verbose --password hunter2", "run: --token hunter2", "{User:me Password:hunter2}", `<wsse:Password Type="a">hunter2<`,
		"env:\n- name: DB_PASSWORD\n  value: hunter2", `<add value="hunter2" name="password"/>`, "Name=DB_PASSWORD,Value=hunter2",
		`{"k":"DB_PASSWORD","v":"hunter2"}`, `{"masked":1,"value":"hunter2"}`, `{"name":"DB_PASSWORD","from":{"value":"hunter2"}}`,
		`{"kind":"SecretList","items":[{"data":{"a":"hunter2"}}]}`, `{"https://me:hunter2@db":1}`,
		"%7B%22password%22%3A%22hunter2%22%7D", "token%253Dhunter2", "100% of token%3Dhunter2",
		"CREATE USER me WITH PASSWORD 'a hunter2'", "ALTER USER me IDENTIFIED WITH plugin BY 'hunter2'", "curl -u me:hunter2 https://a",
		"Basic hunter2aHVudGVyMg==", "hunter2" + strings.Repeat("%3", 5000) + "3",
		"me@corp.test:hunter2@db", "dial(me:hunter2@db)", "me:/hunter2@db", "pg://me:/hunter2@db/a", "pg://me:a@b/hunter2@db/a", "smtp://me@corp.test:a/hunter2@mail",
	} {
		for place, e := range everywhere("setting", text) {
			if log := e.log(t, logging.Transport{Bodies: true}); strings.Contains(log, "hunter2") {
				t.Errorf("%q shows in a %s:\n%s", text, place, log)
			}
		}
	}
}

func TestOrdinaryValuesShow(t *testing.T) {
	for name, value := range map[string]string{
		"status_code": "NotFound", "countryCode": "NZ", "footprint": "small", "shipping": "free", "encoding": "gzip",
		"email": "ann@example.test", "link": "mailto:ann@example.test", "image": "nginx:1.27@sha256:abc",
		"next": "https://auth.test:8443/users/ann@example.test?page=2", "plan": "Basic plan",
		"role": "arn:aws:secretsmanager:eu-west-1:1:a", "address": "keycloak:8080", "method": "/v1/keys:list", "search": "/a%2Fb?q=a+b%20c",
		"variable": `{"name":"REGION","value":"eu"}`,
	} {
		want, _ := json.Marshal(map[string]string{name: value})
		if log := everywhere(name, value)["JSON"].log(t, logging.Transport{Bodies: true}); !strings.Contains(log, string(want)) {
			t.Errorf("want %s in:\n%s", want, log)
		}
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
