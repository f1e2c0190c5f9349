package mapping_test

import (
	"fmt"
	"time"

	"github.com/isoform-tf/isoform/mapping"
	"github.com/isoform-tf/isoform/types"
)

func ExampleExpand() {
	type Server struct {
		ID   types.Int64  `tfsdk:"id" schema:"computed"`
		Port types.Int64  `tfsdk:"port" schema:"required"`
		Idle types.String `tfsdk:"idle" schema:"optional" api:"IdleTimeout"`
		Note types.String `tfsdk:"note" schema:"optional"`
	}
	type CreateOptions struct {
		Port        uint16
		IdleTimeout time.Duration
		Note        *string
	}
	m := Server{Port: types.Int64Value(443), Idle: types.StringValue("90s")}

	var options CreateOptions
	err := mapping.Expand(m, &options)
	fmt.Printf("%+v %v\n", options, err)

	m.Port = types.Int64Value(70000)
	fmt.Println(mapping.Expand(m, &options))
	// Output:
	// {Port:443 IdleTimeout:1m30s Note:<nil>} <nil>
	// port cannot be stored in mapping_test.CreateOptions.Port: it is out of range; give a whole number from 0 to 65535, or use a wider type
}

func ExampleFlatten() {
	type User struct{ Login string }
	type Repository struct {
		Owner  *User
		Load   float32 `json:"load_average"`
		Topics []string
	}
	var m struct {
		Owner  types.String        `tfsdk:"owner" api:"Owner.Login"`
		Load   types.Float64       `tfsdk:"load_average"`
		Topics types.SetOf[string] `tfsdk:"topics"`
	}
	err := mapping.Flatten(Repository{Owner: &User{"ann"}, Load: 10.4}, &m)
	fmt.Println(m.Owner, m.Load.ValueFloat64(), m.Topics, err)
	// Output: "ann" 10.4 <null> <nil>
}

func ExampleCheckExpand() {
	type Repo struct {
		Name   types.String        `tfsdk:"name" schema:"required"`
		Topics types.SetOf[string] `tfsdk:"topics" schema:"optional"`
	}
	type CreateOptions struct{ Name string }

	fmt.Println(mapping.CheckExpand[Repo, CreateOptions]())
	fmt.Println(mapping.CheckExpand[Repo, CreateOptions](mapping.Except("topics")))
	// Output:
	// mapping.Expand cannot copy mapping_test.Repo to mapping_test.CreateOptions:
	//   - mapping_test.Repo.Topics has no counterpart in mapping_test.CreateOptions; name one in an api tag, tag it api:"-", or pass mapping.Except("topics")
	// <nil>
}
