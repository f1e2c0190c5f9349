package logging

import (
	"fmt"
	"strings"
)

const masked = "***"

// masker hides credentials. It holds the user's extra names.
type masker []string

// values masks headers or form fields.
func (m masker) values(all map[string][]string) map[string]string {
	safe := make(map[string]string, len(all))
	announced := false
	for name, values := range all {
		safe[name] = strings.Join(values, ", ")
		announced = announced || m.announces(name, safe[name])
	}
	for name, value := range safe {
		if m.hidesField(name, announced) {
			safe[name] = masked
		} else {
			safe[name] = m.text(value)
		}
	}
	return safe
}

// json masks a decoded JSON value in place.
func (m masker) json(v any) any {
	switch v := v.(type) {
	case string:
		return m.text(v)
	case []any:
		m.array(v)
	case map[string]any:
		m.object(v)
	}
	return v
}

// array also masks an element that the one before it names, as in a command's arguments
// ["login", "--token", "…"] and the pair ["X-Api-Key", "…"].
func (m masker) array(elements []any) {
	named := false
	for i, element := range elements {
		if named {
			elements[i] = masked
		} else {
			elements[i] = m.json(element)
		}
		name, _ := element.(string)
		mayBeName := strings.HasPrefix(name, "-") || len(elements) == 2
		named = mayBeName && !strings.Contains(name, "=") && m.hides(name)
	}
}

func (m masker) object(members map[string]any) {
	announced := false
	for name, value := range members {
		switch value.(type) {
		case string, bool:
			announced = announced || m.announces(name, fmt.Sprint(value))
		}
	}
	for name, value := range members {
		if m.hidesField(name, announced) {
			members[name] = masked
		} else {
			members[name] = m.json(value)
		}
	}
}
