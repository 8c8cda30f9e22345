package cli

import (
	"fmt"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/library"
)

type doctorCommand struct{}

func (*doctorCommand) Run(c *invocation) error {
	lib, err := project.OpenLibrary(c.libraries)
	if err != nil {
		return err
	}
	cat := lib.Catalog()
	fmt.Fprintf(c.Stdout, "effects       %d loaded, %d set aside\n", len(cat.All()), len(cat.Faulty()))
	if dir, err := library.UserDir(); err == nil {
		fmt.Fprintf(c.Stdout, "your effects  %s\n", dir)
	}
	process, err := c.startEngine()
	if err != nil {
		return err
	}
	defer process.Kill()
	reply, err := process.Open()
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(c.Stdout, "adapter       %s\n", reply.Adapter)
	return err
}
