package typed_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/isoform-tf/isoform/typed"
	"github.com/isoform-tf/isoform/types"
)

// Greeting is a data source and no resource.
type Greeting struct {
	Name string       `tfsdk:"name" schema:"required"`
	Word string       `tfsdk:"word" default:"hello"`
	Text types.String `tfsdk:"text" schema:"computed"`
}

func (m *Greeting) Read(context.Context, *forge) error {
	m.Text = types.StringValue(m.Word + " " + m.Name)
	return nil
}

func (m *Greeting) ValidateConfig(context.Context) error {
	if m.Name == m.Word {
		return errors.New("an echo")
	}
	return nil
}

func TestDataSources(t *testing.T) {
	w, c := start(t, typed.DataSource[*Repo]("repo"), typed.DataSource[*Repo]("by_url", "url"), typed.DataSource[*Greeting]("greeting"))
	c.repos["al/web"] = Repo{Size: 4}
	lookup := func(name string) string {
		return fmt.Sprintf("data \"x_repo\" \"a\" {\nowner = \"al\"\nname = %q\n}", name)
	}
	w.Apply(lookup("web"))
	w.Resource("data.x_repo.a").Expect(`{ owner = "al", name = "web", size = 4, url = "forge/al/web" }`)
	w.ExpectError(`While reading x_repo "al/none": the object does not exist`).Plan(lookup("none"))
	w.ExpectError("password").Plan(lookup("web") + "\noutput \"o\" { value = data.x_repo.a.password }")

	c.instead["Read"] = func(_ context.Context, m *Repo) error {
		m.Owner = fmt.Sprint(m.URL, m.Name, m.Size)
		return nil
	}
	w.Apply(`data "x_by_url" "a" { url = "u" }`)
	w.Resource("data.x_by_url.a").Attr("owner").Expect(`"\"u\" <null> 0"`)

	w.Apply(`data "x_greeting" "a" { name = "al" }`)
	w.Resource("data.x_greeting.a").Expect(`{ name = "al", word = "hello", text = "hello al" }`)
	w.ExpectError("an echo").Validate(`data "x_greeting" "a" { name = "hello" }`)
}

func TestOnlyTheArgumentsOfADataSourceTellTheirDefaults(t *testing.T) {
	described := func(option typed.Option, more ...typed.Option) (text string) {
		for _, a := range schemas(t, newForge().serve(append(more, option)...)).DataSourceSchemas["x_a"].Block.Attributes {
			text += a.Description
		}
		return text
	}
	equal(t, described(typed.DataSource[*Greeting]("a")), "Defaults to `\"hello\"`.")
	equal(t, described(typed.DataSource[*Greeting]("a"), typed.PlainDescriptions()), "")
	equal(t, described(typed.DataSource[*Repo]("a")), "")
}

// Login quotes its secrets in an error.
type Login struct {
	Password string       `tfsdk:"password" schema:"sensitive" default:"default-secret"`
	Session  types.String `tfsdk:"session" schema:"computed,sensitive"`
}

func (m *Login) Read(context.Context, *forge) error {
	m.Session = types.StringValue("session-secret")
	return fmt.Errorf("refused %s in %s", m.Password, m.Session.ValueString())
}

func TestADataSourceThatFailsShowsNoSecret(t *testing.T) {
	w, _ := start(t, typed.DataSource[*Login]("login"))
	w.ExpectError("refused (sensitive value) in (sensitive value)").Plan(`data "x_login" "a" {}`)
}

type filter struct {
	Owner string `tfsdk:"owner" default:"al"`
}

func TestList(t *testing.T) {
	for name, test := range map[string]struct {
		config string
		limit  int64
		second error
		want   []string
	}{
		"all":     {`{}`, 100, nil, []string{"al/0", "al/1", "al/2"}},
		"limit":   {`{"owner": "bo"}`, 2, nil, []string{"bo/0", "bo/1"}},
		"error":   {`{}`, 100, errBoom, []string{"al/0", "While listing x_repo: boom\n"}},
		"warning": {`{}`, 100, typed.Warning(errBoom), []string{"al/0", "al/1", "al/2", "While listing x_repo: boom\n"}},
	} {
		t.Run(name, func(t *testing.T) {
			find := func(_ context.Context, _ *forge, f filter) iter.Seq2[*Repo, error] {
				return func(yield func(*Repo, error) bool) {
					for i, err := range []error{nil, test.second, nil} {
						if !yield(&Repo{Owner: f.Owner, Name: types.StringValue(fmt.Sprint(i))}, err) {
							return
						}
					}
				}
			}
			server, _ := configured(t, newForge().serve(typed.Resource[*Repo]("repo"), typed.List("repo", find))).(tfprotov6.ListResourceServer)
			stream, err := server.ListResource(t.Context(), &tfprotov6.ListResourceRequest{
				TypeName: "x_repo", Config: fromJSON(test.config), Limit: test.limit, IncludeResource: true,
			})
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			for result := range stream.Results {
				got = append(got, result.DisplayName+details(result.Diagnostics))
				equal(t, result.Identity != nil && result.Resource != nil, result.DisplayName != "")
			}
			equal(t, got, test.want)
		})
	}
}
