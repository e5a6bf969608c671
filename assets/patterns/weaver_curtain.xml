<?xml version="1.0"?>
<!-- Weaver: hangs a fringed row of violet beads as it strafes. They wait, then fall towards the craft as a curtain;
     the pause between rows is the way through. -->
<bulletml>
  <action label="top">
    <fire><direction type="aim">-6-8*$rank</direction><speed>1</speed><bulletRef label="bead"/></fire>
    <repeat>
      <times>10+16*$rank</times>
      <action>
        <wait>5-2*$rank</wait>
        <fire><direction type="sequence">1.1</direction><speed>1</speed><bulletRef label="bead"/></fire>
        <fire><direction type="sequence">0</direction><speed>0.6</speed><bulletRef label="fringe"/></fire>
      </action>
    </repeat>
    <wait>110-50*$rank</wait>
  </action>

  <bullet label="bead" look="pellet violet 0.6" life="440">
    <action>
      <changeSpeed><speed>0</speed><term>30</term></changeSpeed>
      <actionRef label="fall"/>
    </action>
  </bullet>

  <bullet label="fringe" look="pellet violet 0.4" life="440">
    <action>
      <changeSpeed><speed>0</speed><term>30</term></changeSpeed>
      <actionRef label="fall"/>
    </action>
  </bullet>

  <action label="fall">
    <wait>50</wait>
    <changeSpeed><speed>1.5+0.5*$rank</speed><term>50</term></changeSpeed>
  </action>
</bulletml>
