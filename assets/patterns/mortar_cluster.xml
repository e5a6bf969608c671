<?xml version="1.0"?>
<!-- Mortar: a shell that splits in three, each of which opens into a small star. -->
<bulletml>
  <action label="top">
    <fire><direction type="aim">0</direction><speed>1.8</speed><bulletRef label="shell"/></fire>
    <wait>260-120*$rank</wait>
  </action>

  <bullet label="shell" look="orb red 1.6" life="100">
    <action>
      <wait>80</wait>
      <fire><direction type="aim">-50</direction><speed>2</speed><bulletRef label="bomblet"/></fire>
      <repeat>
        <times>2</times>
        <action>
          <fire>
            <direction type="sequence">50</direction><speed type="sequence">0</speed><bulletRef label="bomblet"/>
          </fire>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>

  <bullet label="bomblet" look="orb red 1" life="100">
    <action>
      <changeSpeed><speed>0.2</speed><term>70</term></changeSpeed>
      <wait>80</wait>
      <fire><direction type="aim">0</direction><speed>1+0.4*$rank</speed><bulletRef label="shard"/></fire>
      <repeat>
        <times>6+10*$rank</times>
        <action>
          <fire>
            <direction type="sequence">360/(7+10*$rank)</direction>
            <speed type="sequence">0</speed>
            <bulletRef label="shard"/>
          </fire>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>

  <bullet label="shard" look="rice amber 0.42" life="340"/>
</bulletml>
