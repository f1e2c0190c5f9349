package semantic_test

var urlClasses = [][]string{
	{"http://example.com/", "http://example.com", "HTTP://EXAMPLE.com:80", "http://example.com:/", "http://example.com:080/a/..", "http://example.com/../."},
	{"https://example.com/", "https://example.com:443"}, {"http://example.com:443/"}, {"https://example.com:80/"}, {"http://example.com:0/"},
	{"http://example.com./"}, {"http://www.example.com/"}, {"http://example.com/?", "http://example.com?"}, {"http://example.com/#"}, {"http://example.com//"},

	{"http://ada:pw@example.com/", "http://%61da:pw@Example.com"}, {"http://ada:PW@example.com/"}, {"http://Ada:pw@example.com/"},
	{"http://ada@example.com/"}, {"http://ada:@example.com/"}, {"http://ada%3Apw@example.com/"},

	{"http://h/a/b", "http://h/a/./b", "http://h/a/c/../b", "http://h/a/c/%2e%2E/%62"}, {"http://h/a/b/", "http://h/a/b/."}, {"http://h/a/B"}, {"http://h/a//b"},
	{"http://h/a%2Fb", "http://h/a%2fb"}, {"http://h/a%252Fb"}, {"http://h/{a%2Fb}"}, {"http://h/{a/b}"}, {"http://h/a/..b"},
	{"http://h/~%C3%A9", "http://h/%7e%c3%a9", "http://h/~é"}, {"http://h/~e%CC%81"},
	{"http://h/?a=1&b=2", "http://h/?%61=1&b=2"}, {"http://h/?b=2&a=1"}, {"http://h/?a=1%26b=2"}, {"http://h/?a=+"}, {"http://h/?a=%20"}, {"http://h/?a=%2B"},
	{"http://h/?a/../b"}, {"http://h/?b"}, {"http://h/#a"}, {"http://h/#A"},

	{"http://[2001:db8::1]/", "http://[2001:DB8:0::1]:80"}, {"http://[2001:db8::1:80]/"}, {"http://[fe80::1%25eth0]/"}, {"http://[fe80::1%25ETH0]/"},
	{"example://a/b/c/%7Bfoo%7D", "eXAMPLE://a/./b/../b/%63/%7bfoo%7d"}, {"amqp://h"}, {"amqp://h/"}, {"mongodb://a:1,b:2/db"},
	{"file:///a", "FILE:///a"}, {"mailto:Ada@example.com", "MAILTO:Ada@example.com"}, {"mailto:ada@example.com"}, {"tel:5550100"},
}

var urlInvalid = map[string]string{
	"": "empty", "example.com/a": "no scheme", "example.com:8080/a": "no scheme", "//example.com": "no scheme", "http:/example.com": "no host", "http://:80": "no host",
	"http://h:65536": "65535", "http://h:x": "not a URL", "http://2001:db8::1/": "brackets", "a://2001:db8::1/": "brackets", "http://ada:p/w@h": "urlencode",
	"http://h/a b": "%20", "http://h/#a\nb": "line break", "http://h/?a=100%": "%25", "http://h/\xff": "UTF-8", "http://h/\n": "line break", "\uFEFFhttp://h/": "BOM",
}
