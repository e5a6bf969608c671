<?xml version="1.0"?>
<!-- Drone: a short burst of red darts, each aimed afresh. -->
<bulletml>
  <action label="top">
    <repeat>
      <times>3+4*$rank</times>
      <action>
        <fire><direction type="aim">0</direction><speed>2+0.9*$rank</speed><bulletRef label="dart"/></fire>
        <wait>5</wait>
      </action>
    </repeat>
    <wait>150-70*$rank</wait>
  </action>

  <bullet label="dart" look="rice red 0.5" life="270"/>
</bulletml>
