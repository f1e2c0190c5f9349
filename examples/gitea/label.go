package main

import (
	"regexp"
	"strings"

	"code.gitea.io/sdk/gitea"

	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/validator"
	"github.com/isoform-tf/isoform/semantic"
	"github.com/isoform-tf/isoform/types"
)

// Label is an element of a repository's labels. As the name is its key, a label keeps its ID, and
// so its issues, when its colour changes.
type Label struct {
	ID    types.Int64 `tfsdk:"id" schema:"computed,stable" doc:"Assigned by Gitea."`
	Name  string      `tfsdk:"name" schema:"required,key" doc:"The text of the label."`
	Color string      `tfsdk:"color" schema:"required" doc:"Its background."`
}

// Annotate says that "#EE0701" is the "ee0701" that Gitea makes of it.
func (l *Label) Annotate(f schema.Fields) {
	color := f.String(&l.Color)
	color.Semantic = semantic.By(func(s string) string { return strings.ToLower(strings.TrimPrefix(s, "#")) })
	color.Validators = []validator.String{validator.Pattern(regexp.MustCompile(`^#?[[:xdigit:]]{6}$`), "must be six hex digits, with or without a #")}
}

// setLabels takes a repository from its prior labels to the planned ones.
func setLabels(c *gitea.Client, owner, repo string, prior, planned []Label) error {
	left := map[int64]Label{}
	for _, l := range prior {
		left[l.ID.ValueInt64()] = l
	}
	for _, l := range planned {
		id := l.ID.ValueInt64()
		var err error
		if old, exists := left[id]; !exists {
			_, _, err = c.CreateLabel(owner, repo, gitea.CreateLabelOption{Name: l.Name, Color: l.Color})
		} else if old.Color != l.Color {
			_, _, err = c.EditLabel(owner, repo, id, gitea.EditLabelOption{Color: &l.Color})
		}
		if err != nil {
			return err
		}
		delete(left, id)
	}
	for id := range left {
		if _, err := c.DeleteLabel(owner, repo, id); err != nil {
			return err
		}
	}
	return nil
}
