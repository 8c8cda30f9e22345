package assets

import "golang.org/x/exp/shiny/materialdesign/icons"

// Icon names a picture from the Material set (Apache 2.0).
type Icon uint8

// The icons.
const (
	NoIcon Icon = iota
	AddIcon
	BackIcon
	BlackoutIcon
	BypassIcon
	CheckIcon
	CloseIcon
	CodeIcon
	CollapsedIcon
	CompareIcon
	ComponentIcon
	DelayIcon
	DeleteIcon
	DiceIcon
	DriverIcon
	EditIcon
	ErrorIcon
	ExpandedIcon
	ExportIcon
	EyedropperIcon
	FileIcon
	FolderIcon
	FrameIcon
	GridIcon
	HollowStarIcon
	HomeIcon
	NoteIcon
	OutputIcon
	PauseIcon
	PendingIcon
	PlayIcon
	PresetIcon
	RecentIcon
	RedoIcon
	ResetIcon
	SaveIcon
	ScopeIcon
	SearchIcon
	StarIcon
	StepBackIcon
	StepIcon
	TidyIcon
	UndoIcon
	UpIcon
	ViewIcon
	WarningIcon
	WindowIcon
)

var iconData = [...][]byte{
	DeleteIcon:     icons.ActionDelete,
	SaveIcon:       icons.ContentSave,
	ExportIcon:     icons.FileFileDownload,
	ScopeIcon:      icons.AVEqualizer,
	EditIcon:       icons.EditorModeEdit,
	AddIcon:        icons.ContentAdd,
	BlackoutIcon:   icons.ActionVisibilityOff,
	CompareIcon:    icons.ImageCompare,
	DiceIcon:       icons.PlacesCasino,
	GridIcon:       icons.NavigationApps,
	PresetIcon:     icons.ActionBookmarkBorder,
	BackIcon:       icons.NavigationArrowBack,
	ComponentIcon:  icons.DeviceWidgets,
	HollowStarIcon: icons.ToggleStarBorder,
	PendingIcon:    icons.ActionHourglassEmpty,
	StarIcon:       icons.ToggleStar,
	EyedropperIcon: icons.ImageColorize,
	WindowIcon:     icons.ActionOpenInNew,
	BypassIcon:     icons.ContentBlock,
	CheckIcon:      icons.NavigationCheck,
	CloseIcon:      icons.NavigationClose,
	CodeIcon:       icons.ActionCode,
	CollapsedIcon:  icons.NavigationChevronRight,
	DelayIcon:      icons.ActionHistory,
	DriverIcon:     icons.EditorShowChart,
	ErrorIcon:      icons.AlertError,
	ExpandedIcon:   icons.NavigationExpandMore,
	FileIcon:       icons.EditorInsertDriveFile,
	FolderIcon:     icons.FileFolder,
	FrameIcon:      icons.ImageCenterFocusWeak,
	HomeIcon:       icons.ActionHome,
	NoteIcon:       icons.ActionInfo,
	OutputIcon:     icons.HardwareDesktopWindows,
	PauseIcon:      icons.AVPause,
	PlayIcon:       icons.AVPlayArrow,
	RecentIcon:     icons.ActionSchedule,
	RedoIcon:       icons.ContentRedo,
	ResetIcon:      icons.AVReplay,
	SearchIcon:     icons.ActionSearch,
	StepBackIcon:   icons.AVSkipPrevious,
	StepIcon:       icons.AVSkipNext,
	TidyIcon:       icons.HardwareDeviceHub,
	UndoIcon:       icons.ContentUndo,
	UpIcon:         icons.NavigationArrowUpward,
	ViewIcon:       icons.ActionVisibility,
	WarningIcon:    icons.AlertWarning,
}

// IconVG returns the icon's outline in the IconVG format.
func (i Icon) IconVG() []byte { return iconData[i] }
