package reproduce_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"example.org/plexus/config"
	"example.org/plexus/internal/reproduce"
)

func ExamplePaper_Run() {
	dir, _ := os.MkdirTemp("", "frisco")
	defer os.RemoveAll(dir)
	paper, err := reproduce.Find("frisco")
	if err != nil {
		log.Fatal(err)
	}
	quick := func(plan *config.Config) { plan.Replicates = 4 }
	result, err := paper.Run(context.Background(), dir, reproduce.Options{Seed: 1, Adjust: quick})
	if err != nil {
		log.Fatal(err)
	}
	claim := result.Claims[2]
	fmt.Printf("%s: %s\n", claim.Says, claim.Verdict)
	// Output: The path length follows the same curve as in Barabási–Albert: does not hold
}
