<?xml version="1.0"?>
<!-- Two shuttles fly out to the sides, and let threads fall as they go. -->
<bulletml type="vertical" xmlns="http://www.asahi-net.or.jp/~cs8k-cyu/bulletml">
  <action label="top">
    <actionRef label="pass"><param>$rand</param></actionRef>
    <wait>130 - $rank * 40</wait>
  </action>

  <!-- $1 shifts the threads, from 0 to 1 of the gap between two. -->
  <action label="pass">
    <fireRef label="shuttle"><param>90</param><param>$1</param></fireRef>
    <fireRef label="shuttle"><param>-90</param><param>1 - $1</param></fireRef>
  </action>

  <fire label="shuttle">
    <direction type="absolute">$1</direction>
    <speed>4</speed>
    <bullet>
      <action>
        <wait>$2 * (18 - $rank * 8)</wait>
        <repeat>
          <times>6</times>
          <action>
            <actionRef label="thread"/>
            <wait>18 - $rank * 8</wait>
          </action>
        </repeat>
        <vanish/>
      </action>
    </bullet>
  </fire>

  <action label="thread">
    <fire><direction type="absolute">180</direction><speed>1.2</speed><bullet/></fire>
    <repeat>
      <times>4</times>
      <action>
        <fire><direction type="absolute">180</direction><speed type="sequence">0.09</speed><bullet/></fire>
      </action>
    </repeat>
  </action>
</bulletml>
