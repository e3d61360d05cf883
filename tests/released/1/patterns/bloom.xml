<?xml version="1.0" encoding="UTF-8"?>
<!-- Rings that open, hang in the air, and then turn aside, left and right in turn. -->
<bulletml type="vertical">
  <action label="top">
    <actionRef label="ring"><param>55</param></actionRef>
    <actionRef label="ring"><param>-55</param></actionRef>
  </action>

  <action label="ring">
    <fire>
      <direction type="absolute">$rand * 360</direction>
      <bulletRef label="petal"><param>$1</param></bulletRef>
    </fire>
    <repeat>
      <times>29</times>
      <action>
        <fire>
          <direction type="sequence">12</direction>
          <bulletRef label="petal"><param>$1</param></bulletRef>
        </fire>
      </action>
    </repeat>
    <wait>34 - $rank * 20</wait>
  </action>

  <bullet label="petal">
    <speed>4</speed>
    <action>
      <changeSpeed><speed>0.3</speed><term>40</term></changeSpeed>
      <wait>45</wait>
      <changeDirection><direction type="relative">$1</direction><term>20</term></changeDirection>
      <changeSpeed><speed>1.2 + $rank</speed><term>50</term></changeSpeed>
    </action>
  </bullet>
</bulletml>
