<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE bulletml SYSTEM "bulletml.dtd">
<bulletml type="vertical">
  <!-- Every element, once. -->
  <action label="top">
    <repeat><times>3 + $rank * 4</times>
      <action>
        <fireRef label="seed"><param>$rand * 20 - 10</param><param>-(2 % 3)</param></fireRef>
        <wait>4</wait>
      </action>
    </repeat>
    <changeSpeed><speed type="relative">1.5</speed><term>10</term></changeSpeed>
  </action>
  <action label="top2">
    <changeDirection><direction type="sequence">3</direction><term>30</term></changeDirection>
    <fire><direction type="absolute">180</direction><bullet/></fire>
  </action>
  <fire label="seed">
    <direction type="aim">$1</direction>
    <speed type="sequence">0.25</speed>
    <bulletRef label="pod"><param>$2 / 2</param></bulletRef>
  </fire>
  <bullet label="pod">
    <action>
      <accel><horizontal type="relative">$1</horizontal><vertical>1</vertical><term>8</term></accel>
      <wait>8</wait>
    </action>
    <actionRef label="burst"><param>4</param></actionRef>
  </bullet>
  <action label="burst">
    <repeat><times>$1</times>
      <action><fire><bullet><direction type="sequence">360 / $1</direction></bullet></fire></action>
    </repeat>
    <vanish/>
  </action>
</bulletml>
