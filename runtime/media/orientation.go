package media

// orientation is Exif's number for how a picture is turned and mirrored in its file; 0 and 1 are upright.
type orientation uint16

// upright returns the size at which a stored picture is shown, and the other way about.
func (o orientation) upright(width, height int) (int, int) {
	if o >= 5 {
		return height, width
	}
	return width, height
}

// place returns where stored pixels go among shown ones of that size, which are a step of right and of down
// apart: the offset of the first, the step along a stored row, and the step to the next row.
func (o orientation) place(width, height, right, down int) (start, along, next int) {
	if o == 2 || o == 3 || o == 6 || o == 7 {
		start, right = (width-1)*right, -right
	}
	if o == 3 || o == 4 || o == 7 || o == 8 {
		start, down = start+(height-1)*down, -down
	}
	if o >= 5 {
		return start, down, right
	}
	return start, right, down
}
