<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-zx81-program">
    <comment>ZX81 program</comment>
    <glob pattern="*.p"/>
    <glob pattern="*.81"/>
    <glob pattern="*.p81"/>
    <glob pattern="*.t81"/>
    <magic>
      <match type="string" offset="0" value="EO81"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-zx81-snapshot">
    <comment>ZX81 snapshot</comment>
    <glob pattern="*.z81s"/>
    <magic>
      <match type="string" offset="0" value="ZX81SNAP"/>
    </magic>
  </mime-type>
</mime-info>
