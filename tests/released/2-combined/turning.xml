<?xml version="1.0"?>
<bulletml type="vertical">
  <action label="top">
    <changeDirection><direction type="absolute">90 + 90 * $rand</direction><term>6</term></changeDirection>
    <changeSpeed><speed>0.5</speed><term>10</term></changeSpeed>
    <wait>3</wait>
    <repeat><times>3 + 4 * $rank</times><action>
      <fire><direction type="sequence">25</direction><speed type="sequence">0.2</speed><bulletRef label="curl"/></fire>
      <wait>7</wait>
    </action></repeat>
  </action>
  <bullet label="curl"><action>
    <changeDirection><direction type="aim">0</direction><term>20</term></changeDirection>
    <accel><vertical>1</vertical><term>30</term></accel>
    <wait>30</wait>
    <fire><direction type="sequence">15</direction><speed>2</speed><bullet/></fire>
    <vanish/>
  </action></bullet>
</bulletml>
