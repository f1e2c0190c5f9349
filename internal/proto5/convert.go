// Package proto5 adapts between versions 5 and 6 of the plugin protocol, so that the
// framework implements only 6.
//
// The messages of both have the same fields but for nested attributes and state stores,
// so they are copied by field name. A test pins the exceptions.
//
//	proto5.Downgrade(fwserver.New(p)) // serves p to a client of protocol 5
//	proto5.Upgrade(sdkServer)         // lets the test kit drive a provider on SDKv2
package proto5

import (
	"context"
	"fmt"
	"reflect"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// forward calls an RPC of the other protocol.
func forward[Response, Request, InnerRequest, InnerResponse any](
	ctx context.Context, rpc func(context.Context, *InnerRequest) (*InnerResponse, error), req *Request,
) (*Response, error) {
	resp, err := rpc(ctx, convert[*InnerRequest](req))
	return convert[*Response](resp), err
}

// optional binds an RPC that next need not implement.
func optional[Server, Request, Response any](
	next any, rpc func(Server, context.Context, *Request) (*Response, error),
) func(context.Context, *Request) (*Response, error) {
	return func(ctx context.Context, req *Request) (*Response, error) {
		server, ok := next.(Server)
		if !ok {
			return nil, fmt.Errorf("the provider server %T does not implement %s", next, reflect.TypeFor[Server]())
		}
		return rpc(server, ctx, req)
	}
}

// convert returns from's counterpart. Parts of identical layout, such as encoded values, are shared.
func convert[To, From any](from From) To {
	var to To
	converterFor(reflect.TypeFor[To](), reflect.TypeFor[From]())(reflect.ValueOf(&to).Elem(), reflect.ValueOf(&from).Elem())
	return to
}

func converted(to reflect.Type, src reflect.Value) reflect.Value {
	dst := reflect.New(to).Elem()
	converterFor(to, src.Type())(dst, src)
	return dst
}

// A converter fills dst, which is zero, from src.
type converter func(dst, src reflect.Value)

var converters sync.Map // [2]reflect.Type to converter

func converterFor(to, from reflect.Type) converter {
	key := [2]reflect.Type{to, from}
	cached, _ := converters.Load(key)
	if c, ok := cached.(converter); ok {
		return c
	}
	// Building on first use ends the recursion, since a block holds blocks.
	built := sync.OnceValue(func() converter { return build(to, from) })
	c := converter(func(dst, src reflect.Value) {
		if !src.IsZero() {
			built()(dst, src)
		}
	})
	converters.Store(key, c)
	return c
}

func build(to, from reflect.Type) converter {
	if from.ConvertibleTo(to) {
		return func(dst, src reflect.Value) { dst.Set(src.Convert(to)) }
	}
	switch to.Kind() {
	case reflect.Struct:
		return buildStruct(to, from)
	case reflect.Func:
		return convertFunc
	case reflect.Interface:
		return convertEvent
	case reflect.Map:
		return convertMap
	}
	elem := converterFor(to.Elem(), from.Elem())
	if to.Kind() == reflect.Pointer {
		return func(dst, src reflect.Value) {
			dst.Set(reflect.New(to.Elem()))
			elem(dst.Elem(), src.Elem())
		}
	}
	return func(dst, src reflect.Value) {
		dst.Set(reflect.MakeSlice(to, src.Len(), src.Len()))
		for i := range src.Len() {
			elem(dst.Index(i), src.Index(i))
		}
	}
}

func buildStruct(to, from reflect.Type) converter {
	type field struct {
		to, from int
		convert  converter
	}
	var fields []field
	for i := range to.NumField() {
		if f, ok := from.FieldByName(to.Field(i).Name); ok {
			fields = append(fields, field{i, f.Index[0], converterFor(to.Field(i).Type, f.Type)})
		}
	}
	return func(dst, src reflect.Value) {
		for _, f := range fields {
			f.convert(dst.Field(f.to), src.Field(f.from))
		}
	}
}

func convertMap(dst, src reflect.Value) {
	dst.Set(reflect.MakeMapWithSize(dst.Type(), src.Len()))
	for key, value := range src.Seq2() {
		dst.SetMapIndex(key, converted(dst.Type().Elem(), value))
	}
}

// convertFunc serves both a stream and the yield function that is passed to it, so that
// items are converted one by one, as they are produced.
func convertFunc(dst, src reflect.Value) {
	dst.Set(reflect.MakeFunc(dst.Type(), func(args []reflect.Value) []reflect.Value {
		return src.Call([]reflect.Value{converted(src.Type().In(0), args[0])})
	}))
}

// convertEvent handles the one interface that each protocol declares for itself.
func convertEvent(dst, src reflect.Value) {
	switch event := src.Interface().(type) {
	case tfprotov6.ProgressInvokeActionEventType:
		dst.Set(reflect.ValueOf(convert[tfprotov5.ProgressInvokeActionEventType](event)))
	case tfprotov6.CompletedInvokeActionEventType:
		dst.Set(reflect.ValueOf(convert[tfprotov5.CompletedInvokeActionEventType](event)))
	case tfprotov5.ProgressInvokeActionEventType:
		dst.Set(reflect.ValueOf(convert[tfprotov6.ProgressInvokeActionEventType](event)))
	case tfprotov5.CompletedInvokeActionEventType:
		dst.Set(reflect.ValueOf(convert[tfprotov6.CompletedInvokeActionEventType](event)))
	}
}
