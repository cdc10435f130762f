<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-fitscene">
    <comment>Fit Explorer scene</comment>
    <sub-class-of type="application/json"/>
    <icon name="fit-explorer"/>
    <glob pattern="*.fitscene"/>
  </mime-type>
</mime-info>
