package media

// orientation is Exif's number for how a picture is turned and mirrored in its file; 0 and 1 are upright.
type orientation uint16

// upright returns the size at which a stored picture is shown. Given the shown size, it returns the stored one.
func (o orientation) upright(width, height int) (int, int) {
	if o >= 5 {
		return height, width
	}
	return width, height
}

// place says where stored pixels go in the shown picture, which has that width and height. In the shown picture,
// right is the distance between neighbours in a row, and down is the distance between rows. It returns the offset of
// the first stored pixel, the step along a stored row, and the step to the next stored row.
func (o orientation) place(width, height, right, down int) (start, along, next int) {
	if o == 2 || o == 3 || o == 6 || o == 7 {
		start = (width - 1) * right
		right = -right
	}
	if o == 3 || o == 4 || o == 7 || o == 8 {
		start += (height - 1) * down
		down = -down
	}
	if o >= 5 {
		return start, down, right
	}
	return start, right, down
}
