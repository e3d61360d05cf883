<?xml version="1.0" encoding="UTF-8"?>
<!-- Levels are .json, which is left to whatever program has it. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-kasuri-pack">
    <comment>Kasuri game</comment>
    <sub-class-of type="application/json"/>
    <icon name="kasuri"/>
    <glob pattern="*.kpack"/>
  </mime-type>
  <mime-type type="application/x-kasuri-library">
    <comment>Kasuri library</comment>
    <sub-class-of type="application/json"/>
    <icon name="kasuri"/>
    <glob pattern="*.klib"/>
  </mime-type>
  <mime-type type="application/x-kasuri-replay">
    <comment>Kasuri replay</comment>
    <sub-class-of type="application/json"/>
    <icon name="kasuri"/>
    <glob pattern="*.kreplay"/>
  </mime-type>
  <mime-type type="application/x-kasuri-runs">
    <comment>Kasuri players' runs</comment>
    <sub-class-of type="application/json"/>
    <icon name="kasuri"/>
    <glob pattern="*.kruns"/>
  </mime-type>
</mime-info>
