// Package id makes unique names, for resources that offer a name_prefix attribute.
package id

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"sync"
	"time"
)

// SuffixLength is how many characters [Unique] adds. Subtract it from an API's limit on names to
// get the limit on prefixes.
const SuffixLength = 26

var latest struct {
	sync.Mutex
	time  time.Time
	count uint32
}

// Unique returns prefix followed by 18 digits of UTC time and 8 lower-case hex digits, the form
// that SDKv2 uses. Within a process, each suffix sorts after the one before, even if the clock is
// set back. The hex digits start at random, which keeps processes apart. Names are not secret.
func Unique(prefix string) string {
	latest.Lock()
	defer latest.Unlock()
	if now := time.Now().UTC().Truncate(100 * time.Microsecond); now.After(latest.time) {
		latest.time, latest.count = now, rand.Uint32N(1<<31)
	}
	latest.count++
	return fmt.Sprintf("%s%s%04d%08x", prefix, latest.time.Format("20060102150405"), latest.time.Nanosecond()/1e5, latest.count)
}

var generated = regexp.MustCompile(`(?s)^(.*)[0-9]{18}[0-9a-f]{8}$`)

// Prefix returns the prefix of a name that has the form of [Unique], so that an import can fill
// in name_prefix. For any other name, ok is false.
func Prefix(name string) (prefix string, ok bool) {
	match := generated.FindStringSubmatch(name)
	if match == nil {
		return "", false
	}
	return match[1], true
}
