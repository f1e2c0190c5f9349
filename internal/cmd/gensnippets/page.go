package main

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
)

var (
	sourceComment = regexp.MustCompile(`^\s*<!-- (from|quotes) (\S+) -->\s*$`)
	openingFence  = regexp.MustCompile("^( *)(```+)(\\w*)")
	regionMarker  = regexp.MustCompile(`^\s*(?://|#) --8<-- \[((?:start|end):[\w-]+)\]\s*$`)
)

// A block is a fenced block of a page.
type block struct {
	// verb and source are from the comment before it, and empty if there is none.
	verb, source            string
	indent, fence, language string
	body                    []string
}

func read(repository fs.FS, name string) (string, error) {
	text, err := fs.ReadFile(repository, name)
	return strings.ReplaceAll(string(text), "\r\n", "\n"), err
}

// fill returns the page with each block as its source has it.
func fill(repository fs.FS, name, page string) (string, error) {
	var out strings.Builder
	var faults []error
	lines := slices.Collect(strings.Lines(page))
	for i := 0; i < len(lines); i++ {
		out.WriteString(lines[i])
		opening := openingFence.FindStringSubmatch(lines[i])
		comment := sourceComment.FindStringSubmatch(lines[max(i-1, 0)])
		if opening == nil {
			if comment != nil && i > 0 {
				faults = append(faults, fmt.Errorf("%s:%d: a fenced block must start on the line after this comment", name, i))
			}
			continue
		}
		b := block{indent: opening[1], fence: opening[2], language: opening[3]}
		if comment != nil {
			b.verb, b.source = comment[1], comment[2]
		}
		length := slices.IndexFunc(lines[i+1:], func(line string) bool { return strings.TrimSpace(line) == b.fence })
		if length < 0 {
			return "", fmt.Errorf("%s:%d: this block is never closed", name, i+1)
		}
		b.body = lines[i+1 : i+1+length]
		body, err := b.fresh(repository)
		if err != nil {
			faults = append(faults, fmt.Errorf("%s:%d: %w", name, i+1, err))
		}
		i += length + 1
		out.WriteString(strings.Join(body, "") + lines[i])
	}
	return out.String(), errors.Join(faults...)
}

// fresh returns the lines that the block should have.
func (b block) fresh(repository fs.FS) ([]string, error) {
	if b.source == "" {
		if b.language == "go" {
			return nil, errors.New("move this code to website/snippets, and put <!-- from FILE:REGION --> on the line before the block")
		}
		return b.body, nil
	}
	file, region, _ := strings.Cut(b.source, ":")
	text, err := read(repository, file)
	if err != nil {
		return nil, err
	}
	if b.verb == "quotes" {
		if b.language != "go" {
			text = regexp.MustCompile(`(?m)^\t// ?`).ReplaceAllString(text, "") // the output of an example
		}
		if !strings.Contains(text, strings.Join(reindent(b.body, ""), "")) {
			return nil, fmt.Errorf("%s no longer has these lines: quote it again", file)
		}
		return b.body, nil
	}
	lines, err := excerpt(text, region)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	if slices.ContainsFunc(lines, func(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), b.fence) }) {
		return nil, fmt.Errorf("%s would close the block: give the block a longer fence", file)
	}
	return reindent(lines, b.indent), nil
}

// excerpt returns the lines of a region, or all lines if it has no name, less any markers.
func excerpt(text, region string) ([]string, error) {
	lines := slices.Collect(strings.Lines(strings.TrimRight(text, "\n") + "\n"))
	if region != "" {
		find := func(marker string) int {
			return slices.IndexFunc(lines, func(line string) bool {
				found := regionMarker.FindStringSubmatch(line)
				return found != nil && found[1] == marker
			})
		}
		start, end := find("start:"+region), find("end:"+region)
		if start < 0 || end < start {
			return nil, fmt.Errorf("mark the region with the comments --8<-- [start:%s] and --8<-- [end:%[1]s]", region)
		}
		lines = lines[start:end]
	}
	lines = slices.DeleteFunc(lines, regionMarker.MatchString)
	// The formatter leaves a blank line between a declaration and the marker after it.
	return slices.Collect(strings.Lines(strings.Trim(strings.Join(lines, ""), "\n") + "\n")), nil
}

// reindent replaces the white space that all lines begin with.
func reindent(lines []string, indent string) []string {
	margin := -1
	for _, line := range lines {
		if depth := len(line) - len(strings.TrimLeft(line, " \t")); strings.TrimSpace(line) != "" && (margin < 0 || depth < margin) {
			margin = depth
		}
	}
	out := slices.Clone(lines)
	for i, line := range lines {
		if strings.TrimSpace(line) != "" {
			out[i] = indent + line[margin:]
		}
	}
	return out
}
