package media

import (
	"errors"

	"github.com/weft/weft/runtime/media/model"
)

func (s *Source) probeMesh() error {
	text, err := readText(s.Path, placeholderMesh)
	if err != nil {
		return err
	}
	corners := model.CountCorners(text)
	if corners == 0 {
		return errors.New("it is not an OBJ model with faces")
	}
	if corners > model.MaxCorners {
		return model.ErrTooManyTriangles
	}
	s.Width = model.TextureSide(corners)
	s.Height = s.Width
	s.Format = floatFormat
	return nil
}

func (s Source) decodeMesh() ([][]byte, error) {
	text, err := readText(s.Path, placeholderMesh)
	if err != nil {
		return nil, err
	}
	mesh, faults := model.ParseOBJ(s.Path, text)
	if mesh == nil {
		return nil, faults
	}
	if mesh.TextureSide() != s.Width || len(mesh.Positions) == 0 {
		return nil, errChanged
	}
	if s.Fit {
		mesh.Fit()
	}
	return [][]byte{
		floatTexels(mesh.Positions, s.Width),
		floatTexels(mesh.Normals, s.Width),
		floatTexels(mesh.UVs, s.Width),
	}, nil
}
