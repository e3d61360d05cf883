<?xml version="1.0"?>
<!-- A ring of eight strands, each of which sags towards the middle as a web's does.
     Each ring is turned a little, so that no spot stays safe. -->
<bulletml type="vertical" xmlns="http://www.asahi-net.or.jp/~cs8k-cyu/bulletml">
  <action label="top">
    <fire><direction type="absolute">18 + $rand * 9</direction><speed>1.5</speed><bullet/></fire>
    <repeat>
      <times>7</times>
      <action>
        <actionRef label="strand"/>
        <fireRef label="drop"><param>1.5</param></fireRef>
      </action>
    </repeat>
    <actionRef label="strand"/>
    <wait>100 - $rank * 50</wait>
  </action>

  <action label="strand">
    <fireRef label="drop"><param>1.34</param></fireRef>
    <fireRef label="drop"><param>1.26</param></fireRef>
    <fireRef label="drop"><param>1.26</param></fireRef>
    <fireRef label="drop"><param>1.34</param></fireRef>
  </action>

  <fire label="drop">
    <direction type="sequence">9</direction>
    <speed>$1</speed>
    <bullet/>
  </fire>
</bulletml>
