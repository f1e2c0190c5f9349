package validator

import (
	"cmp"
	"context"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/types"
)

// Numeric is a validator that fits every kind of number attribute.
//
// A bound means the decimal that it is written as, at the attribute's precision:
// AtMost(0.1) accepts a configured 0.1 as a Float32, a Float64 and a Number.
type Numeric interface {
	Float32
	Float64
	Int32
	Int64
	Number
}

type goNumber interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~float32 | ~float64
}

// Range accepts numbers from least to most, both included.
func Range[N goNumber](least, most N) Numeric {
	c := newNumberCheck("must be from "+decimal(least)+" to "+decimal(most), least, most)
	c.fault = cmp.Or(c.fault, faultIf(least > most, "has a Range whose bounds are reversed. Give the smaller first."))
	c.accepts = func(order ordering) bool { return order(c.bounds[0]) >= 0 && order(c.bounds[1]) <= 0 }
	return c
}

// AtLeast accepts least and the numbers above it.
func AtLeast[N goNumber](least N) Numeric {
	c := newNumberCheck("must be at least "+decimal(least), least)
	c.accepts = func(order ordering) bool { return order(c.bounds[0]) >= 0 }
	return c
}

// AtMost accepts most and the numbers below it.
func AtMost[N goNumber](most N) Numeric {
	c := newNumberCheck("must be at most "+decimal(most), most)
	c.accepts = func(order ordering) bool { return order(c.bounds[0]) <= 0 }
	return c
}

// OneOfNumbers accepts only the given numbers.
func OneOfNumbers[N goNumber](values ...N) Numeric {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = decimal(v)
	}
	c := newNumberCheck("must be one of "+strings.Join(texts, ", "), values...)
	c.fault = cmp.Or(c.fault, faultIf(len(values) == 0, "has a OneOfNumbers without values. List the allowed ones."))
	c.accepts = func(order ordering) bool {
		return slices.ContainsFunc(c.bounds, func(b *big.Float) bool { return order(b) == 0 })
	}
	return c
}

// An ordering compares the configured number with a bound, as [cmp.Compare] does.
type ordering func(bound *big.Float) int

type numberCheck struct {
	description
	fault   string // what is wrong with the validator itself
	bounds  []*big.Float
	accepts func(ordering) bool
}

func newNumberCheck[N goNumber](requirement string, bounds ...N) *numberCheck {
	const literalPrecision = 512 // at which Terraform reads a number
	c := &numberCheck{description: description{text: requirement}}
	for _, n := range bounds {
		b, _, err := big.ParseFloat(decimal(n), 10, literalPrecision, big.ToNearestEven)
		if err != nil {
			c.fault = "has a validator that compares with NaN. Give it a number."
		}
		c.bounds = append(c.bounds, b)
	}
	return c
}

// decimal avoids fmt, which would call the String method of a named type.
func decimal[N goNumber](n N) string {
	switch v := reflect.ValueOf(n); {
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10)
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10)
	default:
		return strconv.FormatFloat(v.Float(), 'f', -1, v.Type().Bits())
	}
}

func (c *numberCheck) ValidateInt32(_ context.Context, req Int32Request, resp *Response) {
	c.check(widen(req), resp, new(big.Float).SetInt64(int64(req.ConfigValue.ValueInt32())).Cmp)
}

func (c *numberCheck) ValidateInt64(_ context.Context, req Int64Request, resp *Response) {
	c.check(widen(req), resp, new(big.Float).SetInt64(req.ConfigValue.ValueInt64()).Cmp)
}

func (c *numberCheck) ValidateFloat32(_ context.Context, req Float32Request, resp *Response) {
	c.check(widen(req), resp, func(bound *big.Float) int {
		b, _ := bound.Float32()
		return cmp.Compare(req.ConfigValue.ValueFloat32(), b)
	})
}

func (c *numberCheck) ValidateFloat64(_ context.Context, req Float64Request, resp *Response) {
	c.check(widen(req), resp, func(bound *big.Float) int {
		b, _ := bound.Float64()
		return cmp.Compare(req.ConfigValue.ValueFloat64(), b)
	})
}

func (c *numberCheck) ValidateNumber(_ context.Context, req NumberRequest, resp *Response) {
	c.check(widen(req), resp, func(bound *big.Float) int {
		if req.ConfigValue.Equal(types.NumberValue(bound)) {
			return 0
		}
		return req.ConfigValue.ValueBigFloat().Cmp(bound)
	})
}

func (c *numberCheck) check(req Request[attr.Value], resp *Response, order ordering) {
	switch {
	case c.fault != "":
		resp.misuse(req.Path, "%s", c.fault)
	case isKnown(req.ConfigValue) && !c.accepts(order):
		resp.refuse(req.Path, c.description, "")
	}
}
