<?xml version="1.0"?>
<!-- A shuttle runs down one edge and then the other, and sends threads across. -->
<bulletml type="vertical" xmlns="http://www.asahi-net.or.jp/~cs8k-cyu/bulletml">
  <action label="top">
    <fireRef label="shuttle"><param>90</param></fireRef>
    <wait>190 - $rank * 60</wait>
    <fireRef label="shuttle"><param>-90</param></fireRef>
    <wait>190 - $rank * 60</wait>
  </action>

  <fire label="shuttle">
    <direction type="absolute">$1</direction>
    <speed>4</speed>
    <bullet>
      <action>
        <wait>47</wait>
        <changeDirection><direction type="absolute">180</direction><term>1</term></changeDirection>
        <wait>2 + $rand * 16</wait>
        <repeat>
          <times>7</times>
          <action>
            <actionRef label="thread"><param>-$1</param></actionRef>
            <wait>22 - $rank * 8</wait>
          </action>
        </repeat>
        <vanish/>
      </action>
    </bullet>
  </fire>

  <action label="thread">
    <fire><direction type="absolute">$1</direction><speed>0.9</speed><bullet/></fire>
    <repeat>
      <times>3</times>
      <action>
        <fire><direction type="absolute">$1</direction><speed type="sequence">0.06</speed><bullet/></fire>
      </action>
    </repeat>
  </action>
</bulletml>
