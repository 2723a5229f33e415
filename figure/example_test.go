package figure_test

import (
	"bytes"
	"context"
	"fmt"
	"image/png"
	"log"
	"strings"

	"example.org/plexus/figure"
	"example.org/plexus/graph"
	"example.org/plexus/network"
)

func ExampleNetwork() {
	ctx := context.Background()
	net, err := network.FromEdges(3, []graph.Edge{{U: 0, V: 1}, {U: 1, V: 2}})
	if err != nil {
		log.Fatal(err)
	}
	net.Names = []string{"MDM2", "TP53", "ATM"}
	picture, err := figure.Network(ctx, net, figure.Options{})
	if err != nil {
		log.Fatal(err)
	}
	var svg strings.Builder
	if err := picture.Encode(ctx, &svg, figure.SVG); err != nil { // or picture.Save(ctx, "p53.svg")
		log.Fatal(err)
	}
	fmt.Println(strings.Contains(svg.String(), ">TP53</text>"))
	// Output: true
}

func ExamplePlot() {
	plot := figure.Plot{
		X: figure.Axis{Label: "temperature", Log: true, Reverse: true},
		Y: figure.Axis{Label: "μ₂(k)"},
		Series: []figure.Series{{
			Name: "mean of 10 runs", Style: figure.Line,
			X: []float64{100, 1, 0.01}, Y: []float64{1.9, 1.7, 1.5},
			Low: []float64{1.8, 1.6, 1.3}, High: []float64{2.0, 1.8, 1.7},
		}},
		References: []figure.Reference{{Value: 0.8, Label: "target"}},
	}
	var file bytes.Buffer
	if err := plot.Figure().WithWidth(88.9).Encode(context.Background(), &file, figure.PNG); err != nil {
		log.Fatal(err)
	}
	size, _ := png.DecodeConfig(&file)
	fmt.Println(size.Width, "pixels wide")
	// Output: 1050 pixels wide
}
