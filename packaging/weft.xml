<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-weft">
    <comment>Weft project</comment>
    <sub-class-of type="application/json"/>
    <icon name="weft"/>
    <glob pattern="*.weft"/>
  </mime-type>
</mime-info>
