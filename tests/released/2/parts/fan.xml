<bulletml>
  <action label="top">
    <repeat><times>3</times><action>
      <fire><direction type="absolute">180 + 40 * $rank</direction><speed>1 + 2 * $rank</speed><bullet/></fire>
      <wait>20</wait>
    </action></repeat>
  </action>
</bulletml>
